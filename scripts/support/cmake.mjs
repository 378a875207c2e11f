import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { compilerEnvironment } from "./toolchain.mjs";

function configure(folder, [command, ...settings]) {
  run(command, [...settings, "-S", ".", "-B", folder, "-G", "Ninja", "--log-level=WARNING"], compilerEnvironment());
  return folder;
}

function build(folder, command, target = "all") {
  if (!existsSync(join(root, folder, "build.ninja"))) configure(folder, command);
  run("cmake", ["--build", folder, "--target", target], compilerEnvironment());
  return folder;
}

export const buildWasm = (target) => build("build/wasm", ["emcmake", "cmake", "-DCMAKE_BUILD_TYPE=Release"], target);
export const buildSanitized = () => build("build/sanitized", ["cmake", "-DCELLDIAL_SANITIZE=ON"]);
export const buildFuzzer = () =>
  build("build/fuzz", [
    "cmake",
    "-DCELLDIAL_SANITIZE=ON",
    "-DCELLDIAL_FUZZ=ON",
    `-DCMAKE_CXX_COMPILER=${process.env.CXX ?? "clang++"}`,
  ]);

/** The commands that start the benchmarks' C++ driver, in each of its two builds. */
export function buildDrivers() {
  const native = build(
    "build/native",
    ["cmake", "-DCMAKE_BUILD_TYPE=Release", "-DCELLDIAL_MATCH_WASM=ON"],
    "core_bench",
  );
  return {
    native: [join(root, native, "core_bench")],
    wasm: [process.execPath, join(root, buildWasm("core_bench"), "core_bench.cjs")],
  };
}

/** Compile commands for clang-tidy, which cannot read another compiler's precompiled headers. */
export const configureLint = () => configure("build/lint", ["cmake", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]);
