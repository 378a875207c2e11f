import { cpSync, existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./cmake.mjs";
import { root, run } from "./process.mjs";

export function installPackages() {
  const installed = join(root, "node_modules/.package-lock.json");
  const current =
    existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs - 2000;
  if (!current) run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-global"]);
}

/** Writes the package to dist and the static site to dist/site. */
export function buildAll() {
  installPackages();
  buildWasm();
  rmSync(join(root, "dist"), { recursive: true, force: true });
  run("vite", ["build", "--config", "vite.package.config.ts", "--logLevel", "error"]);
  run("vite", ["build", "--logLevel", "error"]);
  run("tsc", ["--project", "tsconfig.package.json"]);
  cpSync(join(root, "wasm/generated/core.d.mts"), join(root, "dist/types/wasm/generated/core.d.mts"));
}
