import { expect, test } from "vitest";
import { outputFiles } from "../../lib/node/index.ts";
import { methodsOf } from "../../lib/output/methods-text.ts";
import { file, sharedAnalysis, twoGenotypes } from "../support/data.ts";

const analysis = sharedAnalysis();

async function run(method, options, steps?, text = twoGenotypes()) {
  await analysis().load([file("genotypes.csv", text)]);
  return analysis().run({ method, options: { time: "time", ...options }, steps });
}

test.each([
  [
    "ordinal",
    {},
    ["proportional-odds model with a lasso", "over cells", "mean of its 10 nearest"],
    /UMAP|Fisher|elastic/,
  ],
  [
    "ordinal",
    { likelihood: "forward", alpha: 0.5, smoothing: "none", sample: "sample", folds: 3, seed: 9 },
    ["forward continuation-ratio", "α = 0.5", "3-fold cross-validation over whole samples", "seed 9"],
    /nearest|lasso/,
  ],
  [
    "gp",
    { lengthScale: 2, topGenes: 20 },
    ["The 20 genes", "length scale 2.", "(Reid and Wernisch 2016)"],
    /doublings|Macnair/,
  ],
])("the methods paragraph of %s with %j tells what was done, and only that", async (method, options, said, unsaid) => {
  const { text, citations } = methodsOf((await run(method, options)).result);
  for (const phrase of said) expect(text).toContain(phrase);
  expect(text).not.toMatch(unsaid);
  expect(citations).toHaveLength(text.match(/ \d{4}\)/g).length);
});

test("the report holds every step, asks for nothing, and keeps names as text", async () => {
  const hostile = twoGenotypes().replaceAll("mut", "<script>").replace("gene0", "<img src=//x>");
  const wanted = {
    genes: {},
    programmes: {},
    embedding: {},
    delay: { condition: "genotype" },
    groups: { by: "genotype" },
    robustness: {},
  };
  const { result, steps } = await run("ordinal", { sample: "sample" }, wanted, hostile);
  const files = outputFiles(result, { steps });
  const report = files.find(({ name }) => name === "report.html").content();
  expect(report.match(/<svg /g)).toHaveLength(files.filter(({ name }) => name.startsWith("figures/")).length);
  expect(report).toMatch(/<table>.*Methods.*McInnes L.*Settings and numbers/s);
  expect(report).toContain("&lt;img src=//x");
  expect(report).not.toMatch(/<(script|img|link)|href=|url\(/);
  expect(new Set(files.map(({ name }) => name)).size).toBe(files.length);
});
