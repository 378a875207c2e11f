import type { ClassifyResult } from "../classify/fit.ts";
import { presentClassifier } from "../classify/present.tsx";
import type { GeneFindingResult } from "../compare/gene-finding.ts";
import type { ComparisonResult } from "../compare/orderings.ts";
import { presentGeneFinding } from "../compare/present-gene-finding.tsx";
import { presentComparison } from "../compare/present-orderings.tsx";
import { figureSvg } from "../figures/figure.tsx";
import type { GpResult } from "../gp/fit.ts";
import { presentGp } from "../gp/present.ts";
import { presentProjection } from "../model/present.ts";
import type { ProjectionResult } from "../model/project.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { presentOrdinal } from "../ordinal/present.ts";
import type { Presentation } from "./presentation.ts";
import { reportHtml } from "./report.tsx";
import { toCsv } from "./table.ts";

export type Result =
  OrdinalResult | GpResult | ClassifyResult | ComparisonResult | GeneFindingResult | ProjectionResult;

export interface OutputFile {
  name: string;
  /** Made on demand; in pieces when it is large. */
  content(): string | Iterable<string | Uint8Array>;
}

export function present(result: Result): Presentation {
  switch (result.method) {
    case "ordinal":
      return presentOrdinal(result);
    case "gp":
      return presentGp(result);
    case "classify":
      return presentClassifier(result);
    case "compare":
      return presentComparison(result);
    case "compare-genes":
      return presentGeneFinding(result);
    case "project":
      return presentProjection(result);
  }
}

/** The files that the command line writes and the page offers. */
export function outputFiles(result: Result, { figures = true } = {}): OutputFile[] {
  const presentation = present(result);
  const { tables, summary, model } = presentation;
  const files: OutputFile[] = Object.entries(tables).map(([name, table]) => ({ name, content: () => toCsv(table()) }));
  files.push({ name: "summary.json", content: () => `${JSON.stringify(summary, null, 2)}\n` });
  if (model) files.push({ name: "model.json", content: () => `${JSON.stringify(model)}\n` });
  if (!figures) return files;
  return [
    ...files,
    { name: "report.html", content: () => reportHtml(presentation) },
    ...presentation.figures.map((figure) => ({ name: `figures/${figure.id}.svg`, content: () => figureSvg(figure) })),
  ];
}
