import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { gunzipSync } from "node:zlib";
import { MANIFEST_FILE, type Manifest } from "../../web/offline/manifest.ts";

const sha256 = (content: Uint8Array | string): Buffer => createHash("sha256").update(content).digest();

/** Hosts read these themselves and may not serve them. */
const isForHost = (path: string): boolean => path === "_headers" || /(^|\/)\./.test(path);

function integrityOf(file: string): string {
  const bytes = readFileSync(file);
  // Some hosts label a .gz file as an encoding, and the browser then sees it unpacked.
  const forms = file.endsWith(".gz") ? [bytes, gunzipSync(bytes)] : [bytes];
  return forms.map((form) => `sha256-${sha256(form).toString("base64")}`).join(" ");
}

/** Lists every file of a built site with its hash, for the service worker. */
export function writeManifest(site: string): void {
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path !== MANIFEST_FILE && !isForHost(path) && statSync(join(site, path)).isFile())
    .sort();
  const files = Object.fromEntries(paths.map((path) => [encodeURI(path), integrityOf(join(site, path))]));
  const manifest: Manifest = { version: sha256(JSON.stringify(files)).toString("hex").slice(0, 16), files };
  writeFileSync(join(site, MANIFEST_FILE), JSON.stringify(manifest));
}
