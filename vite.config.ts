import { defineConfig, type Plugin } from "vite";
import { CONTENT_POLICY, PAGE_HEADERS } from "./lib/page-headers.ts";
import { writeManifest } from "./scripts/support/write-manifest.ts";
import { GENERATOR } from "./web/offline/manifest.ts";

/** The headers for hosts that read a `_headers` file, and the policy as a tag for those that do not. */
const hostHeaders: Plugin = {
  name: "host-headers",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_POLICY } },
  ],
  generateBundle() {
    const lines = Object.entries(PAGE_HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
    this.emitFile({ type: "asset", fileName: "_headers", source: `/*\n${lines.join("")}` });
  },
};

/** What the service worker needs to know a build. The manifest is made from the folder, so it covers `public` too. */
const offline: Plugin = {
  name: "offline",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { name: "generator", content: GENERATOR } }],
  writeBundle: ({ dir }) => writeManifest(dir as string),
};

/** A service worker needs a lasting address, in the top folder of what it serves. */
const workerFileName = ({ name }: { name: string }): string =>
  name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js";

export default defineConfig({
  assetsInclude: ["**/*.so"],
  root: "web",
  base: "./",
  publicDir: "../public",
  plugins: [hostHeaders, offline],
  worker: { format: "es", rolldownOptions: { output: { entryFileNames: workerFileName } } },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    target: "es2023",
    rolldownOptions: { input: ["web/index.html", "web/lessons.html"] },
    license: { fileName: "third-party-licences.md" },
  },
});
