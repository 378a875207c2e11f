import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { compilerEnvironment } from "./toolchain.mjs";

function configure(folder, [command, ...settings]) {
  run(command, [...settings, "-S", ".", "-B", folder, "-G", "Ninja", "--log-level=WARNING"], compilerEnvironment());
  return folder;
}

function build(folder, command) {
  if (!existsSync(join(root, folder, "build.ninja"))) configure(folder, command);
  run("cmake", ["--build", folder], compilerEnvironment());
  return folder;
}

export const buildWasm = () => build("build/wasm", ["emcmake", "cmake", "-DCMAKE_BUILD_TYPE=Release"]);
export const buildSanitized = () => build("build/sanitized", ["cmake", "-DCELLDIAL_SANITIZE=ON"]);
export const buildFuzzer = () =>
  build("build/fuzz", [
    "cmake",
    "-DCELLDIAL_SANITIZE=ON",
    "-DCELLDIAL_FUZZ=ON",
    `-DCMAKE_CXX_COMPILER=${process.env.CXX ?? "clang++"}`,
  ]);

/** Compile commands for clang-tidy, which cannot read another compiler's precompiled headers. */
export const configureLint = () => configure("build/lint", ["cmake", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]);
