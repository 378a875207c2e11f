import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The core ships as Emscripten wrote it: its threads start by importing that very file. */
const shipCore: Plugin = {
  name: "ship-core",
  enforce: "pre",
  resolveId: (id) => (id.endsWith("generated/core.mjs") ? { id: "./core.mjs", external: true } : undefined),
  generateBundle() {
    for (const fileName of ["core.mjs", "core.wasm"]) {
      this.emitFile({ type: "asset", fileName, source: readFileSync(`wasm/generated/${fileName}`) });
    }
  },
};

// Dependencies are bundled because loading them file by file takes longer than a small analysis.
export default defineConfig({
  assetsInclude: ["**/*.so"],
  plugins: [shipCore],
  publicDir: false,
  build: {
    target: "es2023",
    emptyOutDir: false,
    minify: false,
    license: { fileName: "third-party-licences.md" },
    lib: { entry: { index: "lib/index.ts", node: "lib/node/index.ts", cli: "cli/main.ts" }, formats: ["es"] },
    rolldownOptions: { external: [/^node:/, "commander", "sirv"], output: { chunkFileNames: "[name]-shared.js" } },
  },
});
