import { mean, range, rank } from "d3-array";
import type { Interval } from "../../wasm/index.ts";
import { NONE, pick } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import { fitGp } from "../gp/fit.ts";
import type { Embedding } from "../input/grid.ts";
import { isMissing } from "../input/vocabulary.ts";
import { findColumn } from "../labels/design.ts";
import { optionsOf, resolveOptions } from "../options/resolve.ts";
import { type CompareSettings, gpSchema, ordinalSchema } from "../options/schemas.ts";
import { fitOrdinal } from "../ordinal/fit.ts";
import { requireRoom } from "../pipeline/memory.ts";
import { type CourseResult, courseResult, type LabelledCells, labelledCells } from "../pipeline/results.ts";
import { type Course, courseSteps, trainingSteps } from "../pipeline/supervised.ts";
import { type Workspace, withWorkspace } from "../pipeline/workspace.ts";
import { quote } from "../text.ts";

export interface Ordering {
  name: string;
  /** For a supervised method, each labelled cell's value comes from a fit that did not see its label. */
  supervised: boolean;
  pseudotime: Float32Array;
  /** With the labels, and its 95% bootstrap interval. */
  kendallTau: Interval;
  /** With labels merged in pairs, how often a cell of the later one comes later. Absent under three labels. */
  hiddenTime?: number;
}

export interface ComparisonResult extends CourseResult {
  method: "compare";
  options: CompareSettings;
  cells: LabelledCells;
  orderings: Ordering[];
  components: Embedding;
  seconds: Record<string, number>;
}

const FOLDS = 3;
const SUPERVISED = ["Ordinal", "Gaussian process", "Sparse linear"];

function hiddenTimeOf(pseudotime: Float32Array, labels: Int32Array, levels: number): number {
  const areas = range(0, levels - 1, 2).map((earlier) => {
    const cells = range(labels.length).filter(
      (cell) => labels[cell] >> 1 === earlier >> 1 && !Number.isNaN(pseudotime[cell]),
    );
    const values = pick(pseudotime, cells);
    const [up, down] = [rank(values), rank(values.map((value) => -value))];
    const later = range(cells.length).filter((at) => labels[cells[at]] > earlier);
    const meanRank = mean(later, (at) => (up[at] + cells.length - 1 - down[at]) / 2) ?? Number.NaN;
    return (meanRank - (later.length - 1) / 2) / (cells.length - later.length);
  });
  return mean(areas) ?? Number.NaN;
}

/** The three supervised orders for each labelling. The labellings become columns of a copy of the data set. */
function supervisedOrders(
  workspace: Workspace,
  { design }: Course,
  labellings: Int32Array[],
  settings: CompareSettings,
): Float32Array[][] {
  const { engine, dataset } = workspace;
  const { cells, labelGenes } = design.value;
  const columns = labellings.map((labels, index) => {
    const values = dataset.cells.map(() => "");
    for (const [position, label] of labels.entries()) values[cells[position]] = label === NONE ? "" : String(label);
    return { name: `\0${index}`, values };
  });
  const geneList =
    settings.geneList ??
    (labelGenes.length > 0 ? dataset.genes.ids.filter((_, gene) => !labelGenes.includes(gene)) : undefined);
  return withWorkspace(engine, { ...dataset, columns: [...columns, ...dataset.columns] }, (own) =>
    columns.map(({ name }, index) => {
      const given = { ...settings, geneList, time: name, order: undefined, merge: [], exclude: [], bins: undefined };
      const ordinal = resolveOptions(ordinalSchema, optionsOf(ordinalSchema, given));
      const { features } = trainingSteps(own, courseSteps(own, ordinal), ordinal);
      const linear = engine.step("sparse linear", () =>
        engine.core.lassoOrder(features.value, labellings[index], engine.job),
      );
      return [
        fitOrdinal(own, ordinal).cells.pseudotime,
        fitGp(own, resolveOptions(gpSchema, optionsOf(gpSchema, given))).cells.pseudotime,
        linear,
      ];
    }),
  );
}

function columnOrder({ engine, dataset }: Workspace, cells: Int32Array, name: string): Float32Array {
  const texts = pick(findColumn(engine, dataset, name, "columns").values, cells);
  const values = Float32Array.from(texts, (text) =>
    isMissing(text) || /^-?inf/i.test(text) ? Number.NaN : Number(text.replace(",", ".")),
  );
  if (values.some(Number.isFinite)) return values;
  throw new CelldialError("bad-option", `${quote(name)} holds no numbers, so it is no pseudotime.`, {
    remedy: { option: "columns" },
  });
}

export function compareOrderings(workspace: Workspace, options: CompareSettings): ComparisonResult {
  const started = performance.now();
  const { engine } = workspace;
  const { core, job } = engine;
  const course = courseSteps(workspace, options);
  requireRoom(workspace, course.design.value.cells.length, course.chosen.value.genes.length, "maxGenes", 2);
  const { labels, levels, samples, cells } = course.design.value;
  const given = options.columns.map((name): [string, Float32Array] => [name, columnOrder(workspace, cells, name)]);
  const { roles, folds } = engine.step("split", () =>
    core.splitCells(labels, samples, { folds: FOLDS, testShare: 0, seed: options.seed }),
  );
  const blanked = range(folds).map((fold) => labels.map((label, cell) => (roles[cell] === fold ? NONE : label)));
  const merged = levels.length > 2 ? [labels.map((label) => label >> 1)] : [];
  const fits = supervisedOrders(workspace, course, [...blanked, ...merged], options);

  const defaults = resolveOptions(ordinalSchema, optionsOf(ordinalSchema, options));
  const { features } = trainingSteps(workspace, course, defaults);
  const free = engine.step("principal curve", () => core.unsupervisedOrders(features.value, options.seed, job));
  const score = (
    name: string,
    pseudotime: Float32Array,
    hidden: Float32Array | undefined,
    supervised: boolean,
  ): Ordering => {
    const scored = labels.map((label, cell) =>
      Number.isNaN(pseudotime[cell]) || (supervised && roles[cell] < 0) ? NONE : label,
    );
    const kendallTau = engine.step("bootstrap", () => core.bootstrapKendallTau(pseudotime, scored, options.seed, job));
    return {
      name,
      supervised,
      pseudotime,
      kendallTau,
      hiddenTime: hidden && hiddenTimeOf(hidden, labels, levels.length),
    };
  };
  // An unsupervised order has no direction, so it is given the better one.
  const forwards = (values: Float32Array): Float32Array => {
    const known = (merged[0] ?? labels).map((label, cell) => (Number.isNaN(values[cell]) ? NONE : label));
    return core.kendallTauWithLabels(values, known) < 0 ? values.map((value) => -value) : values;
  };
  const unsupervised: [string, Float32Array][] = [
    ["First component", free.firstComponent],
    ["Principal curve", free.principalCurve],
    ...given,
  ];
  const orderings = [
    ...SUPERVISED.map((name, method) =>
      score(
        name,
        Float32Array.from(roles, (role, cell) => fits[Math.max(role, 0)][method][cell]),
        fits[folds]?.[method],
        true,
      ),
    ),
    ...unsupervised.map(([name, values]) =>
      score(name, forwards(values), merged.length > 0 ? forwards(values) : undefined, false),
    ),
  ];
  const shared = courseResult(workspace, course, options);
  engine.takeSeconds();
  return {
    method: "compare",
    options,
    ...shared,
    cells: labelledCells(workspace, course),
    orderings,
    components: { name: "Component", x: free.firstComponent, y: free.secondComponent },
    seconds: { comparison: (performance.now() - started) / 1000 },
  };
}
