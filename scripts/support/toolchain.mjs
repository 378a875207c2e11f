import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, run, stop } from "./process.mjs";

const COMPILER = [
  "emscripten=4.0.9",
  "cmake=4.4.3",
  "ninja=1.13.2",
  "eigen=5.0.1",
  "fast_float=8.1.0",
  "libboost-headers=1.91.0",
  "doctest=2.5.2",
];
// Emscripten's package brings binaryen 117, which cannot link at -O3.
const OPTIMISER = ["binaryen=121"];
const LINTERS = ["clang-tools=22.1.0", "clang=22.1.0"];

// Outside the checkout, because an install from git builds twice, in temporary clones.
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "celldial");
const packageManager = process.platform === "linux" ? findProgram("micromamba", "mamba", "conda") : undefined;

/** The folder that holds these conda-forge packages, installed on first use. */
export function condaPrefix(packages) {
  const prefix = join(cache, createHash("sha256").update(packages.join()).digest("hex").slice(0, 12));
  const finished = join(prefix, ".installed");
  if (existsSync(finished)) return prefix;
  if (!packageManager) return undefined;
  console.error(`Installing ${packages.join(", ")}`);
  rmSync(prefix, { recursive: true, force: true });
  run(packageManager, ["create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(finished, "");
  return prefix;
}

const withPrograms = (prefix) => ({ ...process.env, PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter) });

/** The environment for build processes only: the prefix holds a Node of its own. */
export function compilerEnvironment() {
  const prefix = condaPrefix(COMPILER);
  if (!prefix) {
    if (findProgram("em++")) return process.env;
    stop("Install micromamba (Linux), or run: brew install emscripten cmake ninja eigen fast_float boost doctest");
  }
  return {
    ...withPrograms(prefix),
    CMAKE_PREFIX_PATH: prefix,
    EM_BINARYEN_ROOT: condaPrefix(OPTIMISER),
    EM_CACHE: join(prefix, "emscripten-cache"),
  };
}

export function linterEnvironment() {
  const prefix = condaPrefix(LINTERS);
  return prefix ? withPrograms(prefix) : process.env;
}

/** What another Clang needs to read code as Emscripten's does. */
export const emscriptenFlags = () =>
  execFileSync("em++", ["--cflags", "-pthread"], { env: compilerEnvironment(), encoding: "utf8" }).trim().split(" ");
