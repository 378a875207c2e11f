import { defineConfig, type Plugin } from "vite";
import { CONTENT_POLICY, PAGE_HEADERS } from "./lib/page-headers.ts";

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

export default defineConfig({
  assetsInclude: ["**/*.so"],
  root: "web",
  base: "./",
  publicDir: "../public",
  plugins: [hostHeaders],
  worker: { format: "es" },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    target: "es2023",
    license: { fileName: "third-party-licences.md" },
  },
});
