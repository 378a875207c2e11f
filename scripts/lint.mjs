import { execFile, execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildWasm, configureLint } from "./support/cmake.mjs";
import { wrongIncludes } from "./support/includes.mjs";
import { root, run, stop } from "./support/process.mjs";
import { installPackages } from "./support/steps.mjs";
import { emscriptenFlags, linterEnvironment } from "./support/toolchain.mjs";

const fix = process.argv.includes("--fix");
const env = linterEnvironment();
const listed = execFileSync("git", ["ls-files", "-co", "--exclude-standard", "*.cpp", "*.hpp"], {
  cwd: root,
  encoding: "utf8",
});
const sources = listed.trim().split("\n");

async function tidy(files) {
  const [native, wasm] = [configureLint(), emscriptenFlags()];
  const takeFiles = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      const target = file.startsWith("wasm/")
        ? ["--", "-std=c++20", "-Icore", "-isystem", `${native}/third_party`, ...wasm]
        : ["-p", native];
      await promisify(execFile)("clang-tidy", ["--quiet", file, ...target], {
        cwd: root,
        env,
        maxBuffer: Infinity,
      }).catch((error) => {
        console.error(error.stdout || error.message);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, takeFiles));
}

installPackages();
run("clang-format", [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...sources], env);
run("biome", ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
if (!fix) {
  const wrong = wrongIncludes(join(root, "core"));
  if (wrong.length > 0) stop(wrong.join("\n"));
  buildWasm();
  run("tsc");
  await tidy(sources.filter((file) => file.endsWith(".cpp")));
}
