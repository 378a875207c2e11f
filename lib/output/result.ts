import type { ClassifyResult } from "../classify/fit.ts";
import { presentClassifier } from "../classify/present.tsx";
import type { GeneFindingResult } from "../compare/gene-finding.ts";
import type { ComparisonResult } from "../compare/orderings.ts";
import { presentGeneFinding } from "../compare/present-gene-finding.tsx";
import { presentComparison } from "../compare/present-orderings.tsx";
import type { EmbedResult } from "../embedding/embed.ts";
import { presentEmbed } from "../embedding/present.tsx";
import type { GpResult } from "../gp/fit.ts";
import { presentGp } from "../gp/present.ts";
import { presentProjection } from "../model/present.tsx";
import type { ProjectionResult } from "../model/project.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { presentOrdinal } from "../ordinal/present.ts";
import type { Presentation } from "./presentation.ts";

export type Result =
  OrdinalResult | GpResult | ClassifyResult | ComparisonResult | GeneFindingResult | ProjectionResult | EmbedResult;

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
    case "embed":
      return presentEmbed(result);
    case "project":
      return presentProjection(result);
  }
}
