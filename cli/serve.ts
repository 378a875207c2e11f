import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { CelldialError } from "../lib/errors.ts";
import { PAGE_HEADERS } from "../lib/page-headers.ts";

export const DEFAULT_PORT = 5173;
const PORTS_TRIED = 20;

/** Serves the built page to this computer alone. Without `port`, it takes the first that is free. */
export async function serve(port?: number): Promise<string> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65536)) {
    throw new CelldialError("bad-option", "A port is a whole number up to 65535.", { remedy: { option: "port" } });
  }
  const files = sirv(fileURLToPath(new URL(/* @vite-ignore */ "site", import.meta.url)), { dev: true, etag: true });
  const server = createServer((request, response) =>
    files(request, response.setHeaders(new Map(Object.entries(PAGE_HEADERS)))),
  );
  const candidates =
    port === undefined ? Array.from({ length: PORTS_TRIED }, (_, offset) => DEFAULT_PORT + offset) : [port];
  for (const candidate of candidates) {
    const listening = await new Promise((resolve) =>
      server.once("error", () => resolve(false)).listen(candidate, "127.0.0.1", () => resolve(true)),
    );
    if (listening) return `http://localhost:${(server.address() as AddressInfo).port}/`;
    server.removeAllListeners("listening");
  }
  throw new CelldialError("bad-option", `Port ${candidates[0]} is in use or not allowed.`, {
    remedy: { option: "port" },
  });
}
