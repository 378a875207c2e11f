import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { buildDrivers } from "../scripts/support/cmake.mjs";
import { root } from "../scripts/support/process.mjs";
import { median, report } from "./support/measure.mjs";

const drivers = buildDrivers();
const numbersFrom = ([program, ...start], ...args) =>
  execFileSync(program, [...start, ...args.map(String)], { cwd: root, encoding: "utf8" })
    .split(" ")
    .map(Number);

for (const [method, cells, genes] of [
  ["ordinal", 10_000, 2000],
  ["gp", 3000, 100],
  ["classify", 10_000, 2000],
]) {
  console.log(`${method}, ${cells.toLocaleString("en")} cells × ${genes.toLocaleString("en")} genes, on one thread`);
  const runs = [1, 2, 3].map(() =>
    [drivers.native, drivers.wasm].map((driver) => numbersFrom(driver, method, cells, genes, 1, 1)),
  );
  const [native, wasm] = [0, 1].map((build) => median(runs.map((run) => run[build][0])));
  const [[, nativeScore], [, wasmScore]] = runs[0];
  report("native, with 128-bit vectors", native, { unit: "s" });
  report("WebAssembly", wasm, { unit: "s" });
  report("WebAssembly ÷ native", wasm / native, { atMost: 2 });
  report("difference in their scores", Math.abs(wasmScore - nativeScore), { atMost: 0.01 });
}

for (const [cells, types] of [
  [20_000, 4],
  [20_000, 1],
  [100_000, 4],
  [100_000, 1],
]) {
  console.log(
    `Approximate neighbours among ${cells.toLocaleString("en")} cells of ${types === 1 ? "one type" : `${types} types`}, in 30 components`,
  );
  const [recall, accuracy, exact] = numbersFrom(drivers.native, "recall", cells, 2000, types, availableParallelism());
  report("recall against exact search", recall, { atLeast: 0.85 });
  report("held-out ordinal accuracy with exact neighbours", exact);
  report("held-out ordinal accuracy with approximate neighbours", accuracy, { atLeast: +(exact - 0.005).toFixed(4) });
}
