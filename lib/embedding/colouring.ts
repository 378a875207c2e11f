import { NONE, pick, tally } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { Colouring } from "../figures/scatter.tsx";
import { isMissing } from "../input/vocabulary.ts";
import type { DesignSettings } from "../labels/design.ts";
import { findColumn } from "../labels/design.ts";
import type { PreprocessSettings } from "../options/schemas.ts";
import { geneFinder, geneName } from "../pipeline/gene-names.ts";
import { normalisedStep } from "../pipeline/normalise.ts";
import { designStep, type Workspace } from "../pipeline/workspace.ts";
import { quote } from "../text.ts";

const MOST_CATEGORIES = 20;

function columnColouring(title: string, values: string[]): Colouring {
  const counts = [...tally(values)].filter(([value]) => !isMissing(value));
  if (counts.length > MOST_CATEGORIES && counts.every(([value]) => Number.isFinite(Number(value))))
    return { title, values: Float32Array.from(values, Number.parseFloat) };
  const crowded = counts.length > MOST_CATEGORIES;
  const names = counts
    .sort(([, a], [, b]) => b - a)
    .slice(0, crowded ? MOST_CATEGORIES - 1 : undefined)
    .map(([value]) => value)
    .sort((a, b) => Number(a) - Number(b) || (a < b ? -1 : 1));
  const positions = new Map(names.map((name, level) => [name, level]));
  return {
    title,
    unordered: true,
    names: crowded ? [...names, "all others"] : names,
    levels: Int32Array.from(values, (value) => positions.get(value) ?? (isMissing(value) ? NONE : names.length)),
  };
}

/** A column of the metadata or, failing that, a gene, for the cells that `settings` keep. */
export function colouringOf(
  workspace: Workspace,
  name: string,
  settings: DesignSettings & PreprocessSettings,
): Colouring {
  const { engine, dataset } = workspace;
  const design = designStep(workspace, settings).value;
  const [gene] = geneFinder(dataset.genes)(name);
  if (dataset.columns.some((column) => column.name.toLowerCase() === name.toLowerCase())) {
    const column = findColumn(engine, dataset, name, "colourBy");
    return columnColouring(column.name, pick(column.values, design.cells));
  }
  if (gene === undefined)
    throw new CelldialError("bad-option", `There is no column or gene ${quote(name)}.`, {
      remedy: { option: "colourBy" },
    });
  const { expression } = normalisedStep(workspace, design, settings).value;
  return { title: geneName(dataset.genes, gene), values: expression.values(gene, engine.job) };
}
