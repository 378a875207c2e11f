import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { compilerEnvironment } from "./toolchain.mjs";

function build(folder, configure) {
  const env = compilerEnvironment();
  if (!existsSync(join(root, folder, "build.ninja"))) {
    run(configure[0], [...configure.slice(1), "-S", ".", "-B", folder, "-G", "Ninja", "--log-level=WARNING"], env);
  }
  run("cmake", ["--build", folder], env);
  return folder;
}

export const buildWasm = () => build("build/wasm", ["emcmake", "cmake", "-DCMAKE_BUILD_TYPE=Release"]);
export const buildSanitized = () => build("build/sanitized", ["cmake", "-DCELLDIAL_SANITIZE=ON"]);
export const buildNative = () => build("build/native", ["cmake", "-DCMAKE_BUILD_TYPE=Release"]);
