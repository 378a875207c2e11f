import { gunzipSync, gzipSync } from "node:zlib";
import { mean } from "d3-array";
import { describe, expect, test } from "vitest";
import { openFiles, presentStep, readGeneSets } from "../../lib/node/index.ts";
import { course, csv, faultOf, file, filesOf, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();

async function followed(steps, files = course().files, options = {}) {
  await analysis().load(files);
  const fit = analysis().ordinal({ time: "time", ...options });
  return { fit, ...(await analysis().followUp(fit, steps)) };
}

function kendallByPairs(x, y) {
  const pairs = range(x.length).flatMap((i) => range(i).map((j) => [Math.sign(x[i] - x[j]), Math.sign(y[i] - y[j])]));
  const total = (term) => pairs.reduce((sum, pair) => sum + term(pair), 0);
  return total(([a, b]) => a * b) / Math.sqrt(total(([a]) => a * a) * total(([, b]) => b * b));
}

describe("the gene table", () => {
  test("covers genes that the model never saw, with the τ of a count of pairs", async () => {
    const { cells, files } = course();
    const { genes } = await followed({ genes: {} }, files, { geneList: ["g0", "g1", "g9"] });
    expect(genes.ids).toHaveLength(30);
    expect([genes.coefficients[2], genes.frequencies[2]]).toEqual([Number.NaN, Number.NaN]);
    for (const gene of [0, 2, 3, 20]) {
      const expected = kendallByPairs(
        cells.map(({ values }) => values[gene]),
        cells.map(({ time }) => time),
      );
      expect(genes.kendallTau[gene]).toBeCloseTo(expected, 5);
    }
    expect(genes.peakTime[2]).toBeGreaterThan(genes.peakTime[3]);
    expect(genes.amplitude[2]).toBeGreaterThan(3 * genes.amplitude[20]);
  });

  test("genes that follow time are selected again and again, and keep each other company", async () => {
    const { genes } = await followed({ genes: {} }, undefined, { smoothing: "none" });
    expect(Math.min(...genes.frequencies.slice(0, 5))).toBeGreaterThanOrEqual(0.9);
    expect(mean(genes.frequencies.slice(5))).toBeLessThan(0.4);
    expect(
      genes.companions
        .get(0)
        .slice(0, 4)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(["g1", "g2", "g3", "g4"]);
  });

  test.each(["gp", "classify"])("follows a %s fit too", async (method) => {
    await analysis().load(course().files);
    const { steps } = await analysis().run({
      method,
      options: { time: "time" },
      steps: { genes: {}, programmes: {}, robustness: {} },
    });
    expect([steps.genes.kendallTau[0] > 0.6, steps.programmes.ids.length]).toEqual([true, 30]);
    expect(steps.failures.robustness.message).toContain("only an ordinal fit");
  });
});

describe("enrichment", () => {
  async function myoblasts(rename = (name) => name) {
    const [cells, matrix] = await openFiles("public/examples/myoblasts");
    const text = String(gunzipSync(matrix.readAt(0, matrix.size))).replace(/(?<=\n)[^,\n]+/g, rename);
    return followed({ enrichment: {} }, [cells, file("expression.csv", text)], { time: "hours" });
  }
  const programmeOf = ({ terms }, pattern) =>
    terms.find(({ name, enriched }) => enriched && pattern.test(name))?.programme;

  test("differentiating myoblasts leave the cell cycle and turn on muscle genes", async () => {
    const { programmes, enrichment } = await myoblasts();
    expect([...programmes.correlations]).toEqual([...programmes.correlations].sort((a, b) => a - b));
    expect(programmes.correlations[programmeOf(enrichment, /^muscle contraction$/)]).toBeGreaterThan(0.5);
    expect(programmes.correlations[programmeOf(enrichment, /mitotic/)]).toBeLessThan(0);
    expect(enrichment.notes).toEqual([]);
  });

  test("mouse symbols match by name, and it says so", async () => {
    const [human, mouse] = [await myoblasts(), await myoblasts((name) => name[0] + name.slice(1).toLowerCase())];
    expect(mouse.enrichment.terms).toEqual(human.enrichment.terms);
    expect(mouse.enrichment.notes[0]).toContain("matched by name alone");
  });

  test("human Ensembl IDs match, with or without a version", async () => {
    // MYOD1, MYOG, MYF5, MYF6 and PAX7.
    const ids = ["ENSG00000129152.4", "ENSG00000122180", "ENSG00000111049", "ENSG00000111046", "ENSG00000009709"];
    const { table, metadata } = course();
    const files = filesOf(
      table.map(([name, ...values], row) => [ids[row - 1] ?? name, ...values]),
      metadata,
    );
    expect((await followed({ enrichment: {} }, files)).enrichment.matched).toBe(5);
    const { result } = await analysis().run({
      method: "ordinal",
      options: { time: "time", genes: "transcription-factors" },
    });
    expect(result.model.genes.ids).toEqual(ids);
  });

  test("a GMT file takes the place of GO, and sets that match nothing fail alone", async () => {
    const { table, metadata } = course({ genes: 60 });
    const rising = range(12).map((copy) => [
      `up${copy}`,
      ...table[1].slice(1).map((value, cell) => value + (table[copy + 10][cell + 1] - 10) / 4),
    ]);
    const files = filesOf([...table, ...rising], metadata);
    const geneSets = await readGeneSets(
      file(
        "own.gmt",
        csv(
          [
            ["Rising", "", ...rising.map(([name]) => name)],
            ["Other", "", "g20", "g21", "g22", "g23", "g24"],
          ],
          "\t",
        ),
      ),
    );
    const { enrichment } = await followed({ enrichment: { geneSets } }, files);
    expect(enrichment.terms.filter(({ enriched }) => enriched)).toMatchObject([{ name: "Rising", programme: 4 }]);

    const steps = await followed({ enrichment: {}, genes: {} }, files);
    expect([Object.keys(steps.failures), steps.programmes.ids.length, steps.genes.ids.length]).toEqual([
      ["enrichment"],
      72,
      72,
    ]);
    expect(presentStep("enrichment", steps, steps.fit).findings[0].detail).toContain("0 of 72 genes matched");
  });

  const SETS = [
    { name: "A set, first", about: "", genes: ["H2-Aa", "TP53"] },
    { name: "Größe", about: "x", genes: ["MYC"] },
  ];
  const CLEAN = "A set, first\t\tH2-Aa\tTP53\nGröße\tx\tMYC\n";
  test.each(
    Object.entries({
      clean: CLEAN,
      gzipped: gzipSync(CLEAN),
      "from Windows": `\ufeff${CLEAN.replaceAll("\n", "\t\t\r\n\r\n")}`,
      "in UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "under a title": `My sets\n# made by hand\n${CLEAN}`,
      "with commas": '"A set, first",,H2-Aa,TP53\nGröße,x,MYC,\n',
      "with semicolons": CLEAN.replaceAll("\t", ";"),
      "with weights": CLEAN.replace("TP53", "TP53,1.0"),
    }),
  )("a GMT file reads the same %s", async (_, content) => {
    expect((await readGeneSets(file("sets.gmt", content))).sets).toEqual(SETS);
  });

  test("a file with no sets says what a GMT file is", async () => {
    expect((await faultOf(() => readGeneSets(file("list.gmt", "TP53\nMYC\n")))).message).toContain(
      "Each line of a GMT file",
    );
  });
});
