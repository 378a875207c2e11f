import { max, mean, min } from "d3-array";
import { countWhere } from "../arrays.ts";
import type { Figure } from "../figures/figure.tsx";
import { legend, quantileBox } from "../figures/marks.tsx";
import { FALLING_COLOUR, levelColour, RISING_COLOUR, UNLABELLED_COLOUR } from "../figures/palette.ts";
import { paddedRange, panel, pixels } from "../figures/panel.tsx";
import type { OrdinalResult } from "../ordinal/fit.ts";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import type { Table } from "../output/table.ts";
import { counted, percent, signed, significant } from "../text.ts";
import type { Landing, Refit, Robustness } from "./robustness.ts";

const landingTable = (landings: Landing[], names: string[]): Table => ({
  label: landings.map(({ level }) => names[level]),
  sample: landings.map(({ sample }) => sample),
  cells: landings.map(({ cells }) => cells),
  label_rank: landings.map(({ level }) => level + 1),
  median_rank_when_left_out: landings.map(({ positions }) => positions[2] + 1),
  in_place: landings.map(({ inPlace }) => inPlace),
});

const PLACES = [
  { name: "reached", colour: "currentColor" },
  { name: "missed", colour: RISING_COLOUR },
];

function landingFigure(kind: "label" | "sample", landings: Landing[], names: string[]): Figure {
  const rows = landings.filter(({ positions }) => !Number.isNaN(positions[2])).sort((a, b) => a.level - b.level);
  return {
    id: `left-out-${kind}s`,
    title: `Where each ${kind} lands when left out`,
    howToRead: `Each box is the middle half of one ${kind}'s cells, placed by a fit that never saw it. The diamond is where it belongs, and is orange if it lands elsewhere.`,
    table: () => landingTable(landings, names),
    draw(width) {
      const key = legend("Its own label", PLACES, width);
      const height = Math.max(320, 15 * rows.length + 50);
      const plot = panel(
        { left: 0, top: key.height, width, height },
        {
          domain: paddedRange([0, names.length - 1, ...rows.flatMap(({ positions }) => positions)]),
          label: "Lands at",
          named: names.map((text, value) => ({ value, text })),
        },
        {
          domain: [rows.length - 0.5, -0.5],
          label: `Left-out ${kind}`,
          named: rows.map(({ sample, level }, value) => ({ value, text: sample ?? names[level] })),
        },
      );
      const marks = rows.map(({ sample, level, cells, positions, inPlace }, row) => [
        quantileBox(
          plot,
          positions,
          row,
          levelColour(level, names.length),
          `${sample ?? names[level]}: ${counted(cells, "cell")}\nMedian ${signed(positions[2] - level)} labels from its own`,
        ),
        <path
          d={`M${pixels(plot.x(level))} ${pixels(plot.y(row) - 5)}l5 5l-5 5l-5 -5z`}
          fill={PLACES[inPlace ? 0 : 1].colour}
        />,
      ]);
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, marks]}</g> };
    },
  };
}

type NamedRefit = Refit & { kind: "given" | "shuffled" | "perturbed"; name: string };

const refitTable = (refits: NamedRefit[]): Table => ({
  labels: refits.map(({ kind }) => kind),
  description: refits.map(({ name }) => name),
  held_out_kendall_tau: refits.map(({ heldOutTau }) => heldOutTau),
  agreement_with_fit: refits.map(({ agreement }) => agreement),
  genes_selected: refits.map(({ genesSelected }) => genesSelected),
  genes_kept: refits.map(({ genesKept }) => genesKept),
});

const KIND_COLOURS = { given: FALLING_COLOUR, shuffled: RISING_COLOUR, perturbed: UNLABELLED_COLOUR };

function refitFigure(refits: NamedRefit[]): Figure {
  return {
    id: "refits",
    title: "Refits with other labels",
    howToRead:
      "Held-out τ with the labels that each fit was given: yours (blue), shuffled orders (orange) and perturbed labels (grey).",
    table: () => refitTable(refits),
    draw(width) {
      const key = legend(
        "Labels",
        Object.entries(KIND_COLOURS).map(([name, colour]) => ({ name, colour })),
        width,
      );
      const height = Math.max(320, 15 * refits.length + 50);
      const plot = panel(
        { left: 0, top: key.height, width, height },
        { domain: [Math.min(0, ...refits.map(({ heldOutTau }) => heldOutTau)) - 0.03, 1], label: "Held-out Kendall τ" },
        {
          domain: [refits.length - 0.5, -0.5],
          named: refits.map(({ name }, value) => ({ value, text: name })),
          longest: Math.floor(width / 16),
        },
      );
      const marks = refits.map(({ kind, name, heldOutTau, genesSelected }, row) => (
        <g data-tip={`${name}\nτ = ${signed(heldOutTau)}; ${counted(genesSelected, "gene")}`}>
          <path
            d={`M${pixels(plot.x(0))} ${pixels(plot.y(row))}H${pixels(plot.x(heldOutTau))}`}
            stroke={KIND_COLOURS[kind]}
            stroke-width={2}
          />
          <circle cx={pixels(plot.x(heldOutTau))} cy={pixels(plot.y(row))} r={5} fill={KIND_COLOURS[kind]} />
        </g>
      ));
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, marks]}</g> };
    },
  };
}

function landingFindings(kind: string, landings: Landing[], meaning: string): Finding[] {
  if (landings.length === 0) return [];
  const placed = countWhere(landings, ({ inPlace }) => inPlace);
  const headline = `${placed} of ${counted(landings.length, kind)} land in place when left out.`;
  return [{ tone: placed >= 0.75 * landings.length ? "good" : "caution", headline, detail: meaning }];
}

function refitFindings(
  { shuffled, perturbed, options }: Robustness,
  { heldOut, genesSelected }: OrdinalResult,
): Finding[] {
  const [worst = 0, best = 0] = [min, max].map((extreme) => extreme(shuffled, ({ heldOutTau }) => heldOutTau));
  const rivalled = best > heldOut.kendallTau - 0.1;
  const ofShuffles: Finding = {
    tone: rivalled ? "caution" : "good",
    headline: rivalled ? "A shuffled order fits about as well as yours." : "Shuffled orders fit worse than yours.",
    detail: `Held-out τ is ${signed(heldOut.kendallTau)} for your order, and ${signed(worst)} to ${signed(best)} for ${counted(shuffled.length, "other")}.${rivalled ? " So a high τ alone is no evidence of time." : ""}`,
  };
  const ofPerturbed: Finding = {
    tone: "neutral",
    headline: `With ${percent(options.perturbShare)} of labels perturbed, the order of cells holds with τ = ${signed(mean(perturbed, ({ agreement }) => agreement) ?? 0)}.`,
    detail: `On average ${significant(mean(perturbed, ({ genesKept }) => genesKept) ?? 0, 2)} of the ${counted(genesSelected, "gene")} are selected again, over ${counted(perturbed.length, "refit")}.`,
  };
  return [...(shuffled.length > 0 ? [ofShuffles] : []), ...(perturbed.length > 0 ? [ofPerturbed] : [])];
}

export function presentRobustness(result: Robustness, fit: OrdinalResult): Presentation {
  const { labels, samples, shuffled, perturbed, options } = result;
  const names = fit.levels.map(({ name }) => name);
  const inner = labels.filter(({ level }) => level > 0 && level < names.length - 1);
  const spanning = new Set(samples.map(({ sample }) => sample)).size < samples.length;
  const { genesSelected } = fit;
  const refits: NamedRefit[] = [
    {
      kind: "given",
      name: "Your order",
      heldOutTau: fit.heldOut.kendallTau,
      agreement: 1,
      genesSelected,
      genesKept: genesSelected,
    },
    ...shuffled.map((refit) => ({
      ...refit,
      kind: "shuffled" as const,
      name: (refit.order ?? []).map((level) => names[level]).join(", "),
    })),
    ...perturbed.map((refit, index) => ({ ...refit, kind: "perturbed" as const, name: `Perturbed ${index + 1}` })),
  ];
  return {
    title: "Robustness",
    findings: [
      ...landingFindings(
        "inner label",
        inner,
        "In place means between its two neighbours. The first and last have only one, and are drawn but not counted.",
      ),
      ...landingFindings(
        spanning ? "sample–label pair" : "sample",
        samples,
        "In place means nearer to its own label than to any other.",
      ),
      ...refitFindings(result, fit),
    ],
    notes: labels.length === 0 ? ["Two labels have no other order, and neither can be left out."] : [],
    figures: [
      ...(labels.length > 0 ? [landingFigure("label", labels, names)] : []),
      ...(samples.length > 0 ? [landingFigure("sample", samples, names)] : []),
      refitFigure(refits),
    ],
    tables: {
      "left-out.csv": () => landingTable([...labels, ...samples], names),
      "refits.csv": () => refitTable(refits),
    },
    excerpts: { "refits.csv": () => refitTable(refits) },
    summary: {
      options,
      inner_labels: inner.length,
      inner_labels_in_place: countWhere(inner, ({ inPlace }) => inPlace),
      samples: samples.length,
      samples_in_place: countWhere(samples, ({ inPlace }) => inPlace),
    },
  };
}
