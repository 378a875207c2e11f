import { countWhere } from "../arrays.ts";
import { confusionFigure } from "../figures/confusion.tsx";
import type { Figure } from "../figures/figure.tsx";
import { legend, line } from "../figures/marks.tsx";
import { FALLING_COLOUR, RISING_COLOUR, UNLABELLED_COLOUR } from "../figures/palette.ts";
import { paddedRange, panel, pixels, shorten } from "../figures/panel.tsx";
import { scatterOf } from "../figures/scatter.tsx";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import type { Table } from "../output/table.ts";
import { counted, grouped, signed, significant } from "../text.ts";
import type { FitComparison, Side } from "./comparison.ts";

type Coefficients = NonNullable<FitComparison["coefficients"]>;

const NAMED_GENES = 6;

/** By the sign of the two coefficients' product. */
const USES = [
  { name: "opposite", colour: RISING_COLOUR },
  { name: "in one fit", colour: UNLABELLED_COLOUR },
  { name: "the same", colour: FALLING_COLOUR },
];

const coefficientTable = (genes: Coefficients): Table => ({
  gene: genes.map(({ id }) => id),
  first: genes.map(({ values }) => values[0]),
  second: genes.map(({ values }) => values[1]),
});

function coefficientsFigure(genes: Coefficients, [a, b]: FitComparison["sides"]): Figure {
  const points = genes.map(({ values, ...gene }) => ({ ...gene, x: values[0] || 0, y: values[1] || 0 }));
  const leaders = new Set(points.toSorted((p, q) => Math.hypot(q.x, q.y) - Math.hypot(p.x, p.y)).slice(0, NAMED_GENES));
  return {
    id: "paired-coefficients",
    title: "Coefficients against each other",
    howToRead:
      "Each dot is a gene. Blue: both fits use it the same way. Orange: opposite ways. Grey: only one fit uses it.",
    table: () => coefficientTable(genes),
    draw(width) {
      const key = legend("Signs", USES, width);
      const height = 323;
      const [across, up] = (["x", "y"] as const).map((axis) =>
        paddedRange([0, ...points.map((point) => point[axis])], 0.12),
      );
      const plot = panel(
        { left: 0, top: key.height, width, height },
        { domain: across, label: shorten(a.name, 40) },
        { domain: up, label: b.name },
      );
      const marks = points.map((point) => {
        const { id, name, x, y } = point;
        const { colour } = USES[Math.sign(x * y) + 1];
        return (
          <g data-gene={id} data-tip={`${name}\n${a.name}: ${significant(x)}\n${b.name}: ${significant(y)}`}>
            <circle cx={pixels(plot.x(x))} cy={pixels(plot.y(y))} r={3.5} fill={colour} fill-opacity={0.8} />
            {leaders.has(point) && (
              <text x={pixels(plot.x(x))} y={pixels(plot.y(y) - 7)} text-anchor="middle">
                {shorten(name, 12)}
              </text>
            )}
          </g>
        );
      });
      const zeros = [line(plot, across, [0, 0], "currentColor", 0.5), line(plot, [0, 0], up, "currentColor", 0.5)];
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, zeros, marks]}</g> };
    },
  };
}

function projectionFigure({ name, cells, own, projected }: Side, other: Side, number: number): Figure {
  const { draw, zooms } = scatterOf(
    cells,
    { label: `Pseudotime of ${shorten(name)}`, values: own },
    { label: `On ${shorten(other.name)}`, values: projected },
  );
  return {
    id: `projected-${number}`,
    title: `Cells of ${name} on the fit of ${other.name}`,
    howToRead: "Each dot is a cell. The nearer they lie to a rising curve, the more the two fits share one clock.",
    table: () => ({ cell: cells.ids, own, projected }),
    zooms,
    draw(width, view) {
      const drawing = draw(width, view);
      return { ...drawing, dots: drawing.dots?.map((layer) => ({ ...layer, ofCells: false })) };
    },
  };
}

function findingsOf({ sides: [a, b], coefficients }: FitComparison): Finding[] {
  const orders: Finding = {
    tone: "neutral",
    headline: `The two fits agree on the order of cells with τ = ${signed(a.kendallTau)} and ${signed(b.kendallTau)}.`,
    detail: `That is Kendall's τ between a fit's own pseudotime and the other's, on the cells of ${a.name} and of ${b.name}.`,
  };
  if (!coefficients) return [orders];
  const [same, opposite] = [1, -1].map((sign) => countWhere(coefficients, ({ values: [x, y] }) => sign * x * y > 0));
  return [
    orders,
    {
      tone: "neutral",
      headline: `${grouped(same + opposite)} of ${counted(coefficients.length, "selected gene")} are in both fits.`,
      detail: `${grouped(opposite)} of those have opposite signs. Sparse fits often pick different genes for the same trend.`,
    },
  ];
}

export function presentFitComparison(comparison: FitComparison): Presentation {
  const { sides, coefficients } = comparison;
  const pairs = [sides, sides.toReversed()];
  return {
    title: `${sides[0].name} against ${sides[1].name}`,
    findings: findingsOf(comparison),
    notes: [],
    figures: [
      ...pairs.map(([side, other], index) => projectionFigure(side, other, index + 1)),
      ...pairs.map(([side, other], index) => ({
        ...confusionFigure(side.cells.names, side.confusion, other.cells.names),
        id: `projected-labels-${index + 1}`,
        title: `Labels of ${side.name}, by the fit of ${other.name}`,
        howToRead: "Cells on the diagonal get their own label from the other fit. Shade is the share of the row.",
      })),
      ...(coefficients?.length ? [coefficientsFigure(coefficients, sides)] : []),
    ],
    tables: coefficients ? { "paired-coefficients.csv": () => coefficientTable(coefficients) } : {},
    summary: { compared: sides.map(({ name }) => name), kendall_tau: sides.map(({ kendallTau }) => kendallTau) },
  };
}
