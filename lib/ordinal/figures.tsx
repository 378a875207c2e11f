import type { ComponentChildren } from "preact";
import type { ScoreCurve } from "../../wasm/index.ts";
import type { Figure } from "../figures/figure.tsx";
import { drawGeneBars } from "../figures/gene-bars.tsx";
import { band, line, rule } from "../figures/marks.tsx";
import { FALLING_COLOUR } from "../figures/palette.ts";
import { type Box, paddedRange, panel, pixels } from "../figures/panel.tsx";
import { counted, significant } from "../text.ts";
import type { OrdinalResult } from "./fit.ts";

export function coefficientFigure({ genes, genesSelected }: OrdinalResult): Figure {
  const selected = genes.slice(0, genesSelected);
  return {
    id: "coefficients",
    title: "Genes with most weight",
    howToRead:
      "Orange genes push a cell later and blue ones earlier. A gene with no weight can still change: another may stand in for it.",
    table: () => ({ gene: selected.map(({ id }) => id), coefficient: selected.map(({ coefficient }) => coefficient) }),
    draw: (width) =>
      drawGeneBars(
        selected.map((gene) => ({ ...gene, value: gene.coefficient })),
        "Coefficient",
        width,
      ),
  };
}

function drawScore(
  box: Box,
  path: OrdinalResult["path"],
  { mean, standardError }: ScoreCurve,
  label: string,
  xLabel?: string,
): ComponentChildren {
  const { lambdas, chosen, best, genesSelected } = path;
  const [lower, upper] = [-1, 1].map((side) => mean.map((value, step) => value + side * standardError[step]));
  const domain: [number, number] = [lambdas[0] * 1.1, lambdas[lambdas.length - 1] / 1.1];
  const plot = panel(box, { domain, log: true, label: xLabel }, { domain: paddedRange([...lower, ...upper]), label });
  const describe = (step: number): string =>
    `λ = ${significant(lambdas[step])}: ${counted(genesSelected[step], "gene")}`;
  const points = Array.from(lambdas, (lambda, step) => (
    <circle
      cx={pixels(plot.x(lambda))}
      cy={pixels(plot.y(mean[step]))}
      r={step === chosen ? 5 : 2.5}
      fill={step === chosen ? "currentColor" : FALLING_COLOUR}
      stroke="currentColor"
      stroke-opacity={0}
      stroke-width={10}
      data-tip={`${describe(step)}\n${label}: ${significant(mean[step])} ± ${significant(standardError[step], 2)}`}
    />
  ));
  return [
    plot.axes,
    band(plot, lambdas, lower, upper, FALLING_COLOUR),
    line(plot, lambdas, mean, FALLING_COLOUR, 1.5),
    rule(plot, lambdas[best], `Best score\n${describe(best)}`, "1 3"),
    rule(plot, lambdas[chosen], `Chosen\n${describe(chosen)}`),
    points,
  ];
}

export function crossValidationFigure({ path }: OrdinalResult): Figure {
  const { crossEntropy, classError } = path;
  return {
    id: "cross-validation",
    title: "Choosing the penalty",
    howToRead:
      "Held-out error, ± one standard error, as a weaker penalty lets in more genes. Dashed: the penalty chosen. Dotted: the best score.",
    table: () => ({
      lambda: path.lambdas,
      genes: path.genesSelected,
      cross_entropy: crossEntropy.mean,
      cross_entropy_se: crossEntropy.standardError,
      class_error: classError.mean,
      class_error_se: classError.standardError,
    }),
    draw: (width) => ({
      height: 345,
      content: (
        <g>
          {drawScore({ left: 0, top: 0, width, height: 165 }, path, crossEntropy, "Cross-entropy")}
          {drawScore(
            { left: 0, top: 165, width, height: 180 },
            path,
            classError,
            "Class error",
            "Penalty λ (fewer genes ← → more genes)",
          )}
        </g>
      ),
    }),
  };
}
