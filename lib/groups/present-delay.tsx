import { mean, rollups } from "d3-array";
import type { Delay } from "../../wasm/index.ts";
import type { Figure } from "../figures/figure.tsx";
import { legend, line } from "../figures/marks.tsx";
import { categoryColour } from "../figures/palette.ts";
import { paddedRange, panel, pixels } from "../figures/panel.tsx";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { snakeKeys } from "../output/summary.ts";
import { leadingRows, type Table } from "../output/table.ts";
import { counted, significant } from "../text.ts";
import type { ConditionDelays } from "./delay.ts";

const sampleTable = ({ samples, conditions, labels }: ConditionDelays): Table => ({
  sample: samples.map(({ sample }) => sample),
  condition: samples.map(({ condition }) => conditions[condition]),
  label: samples.map(({ level }) => labels[level]),
  cells: samples.map(({ cells }) => cells),
  mean_pseudotime: samples.map(({ pseudotime }) => pseudotime),
  time_on_control_clock: samples.map(({ time }) => time),
});

function delayFinding(
  { delay, lower, upper, p, samples, usesEnds }: Delay,
  name: string,
  control: string,
  unit: string,
): Finding {
  if (Number.isNaN(delay)) {
    return { tone: "caution", headline: `${name} cannot be compared with ${control}.`, detail: "They share no label." };
  }
  const size = `${significant(Math.abs(delay), 2)} ${unit} ${delay > 0 ? "behind" : "ahead of"} ${control}`;
  if (Number.isNaN(p)) {
    return {
      tone: "caution",
      headline: `Without replicates, a delay of ${name} cannot be told from batch.`,
      detail: `Its cells are ${size}, but cells of one sample are not independent, so there is no interval. That needs a sample column, and several control samples at most labels.`,
    };
  }
  const evidence = `The 95% interval of the delay is ${significant(lower, 2)} to ${significant(upper, 2)} ${unit} (p = ${significant(p, 2)}), with each of ${counted(samples, "sample")} as one observation. ${usesEnds ? "It draws on the first or last label, where a delay reads too small." : "The first and last labels are left out, since a delay reads too small there."}`;
  return {
    tone: "neutral",
    headline: lower > 0 || upper < 0 ? `${name} is ${size}.` : `No delay of ${name} against ${control} is detected.`,
    detail: evidence,
  };
}

function samplesFigure(result: ConditionDelays): Figure {
  const { samples, conditions, labels, times, unit } = result;
  return {
    id: "delay",
    title: "Each sample on the control's clock",
    howToRead:
      "Each dot is a sample's mean, from a fit to other control samples. A condition whose line runs below the control's is delayed.",
    wide: true,
    table: () => sampleTable(result),
    draw(width) {
      const key = legend(
        result.options.condition,
        conditions.map((name, index) => ({ name, colour: categoryColour(index) })),
        width,
      );
      const height = 340;
      const plot = panel(
        { left: 0, top: key.height, width, height },
        { domain: [-0.5, labels.length - 0.5], label: "Label", named: labels.map((text, value) => ({ value, text })) },
        { domain: paddedRange([...times, ...samples.map(({ time }) => time)]), label: `Control's time (${unit})` },
      );
      const placeOf = (level: number, condition: number): number =>
        level + 0.4 * ((condition + 0.5) / conditions.length - 0.5);
      const means = rollups(
        samples,
        (own) => mean(own, ({ time }) => time) ?? 0,
        ({ condition }) => condition,
        ({ level }) => level,
      );
      const lines = means.map(([condition, own]) =>
        line(
          plot,
          own.map(([level]) => placeOf(level, condition)),
          own.map(([, time]) => time),
          categoryColour(condition),
          1.5,
        ),
      );
      const marks = samples.map(({ sample, condition, level, cells, time }) => (
        <circle
          cx={pixels(plot.x(placeOf(level, condition)))}
          cy={pixels(plot.y(time))}
          r={4.5}
          fill={categoryColour(condition)}
          fill-opacity={0.75}
          data-tip={`${sample ?? conditions[condition]} at ${labels[level]}: ${counted(cells, "cell")}\n${significant(time)} ${unit}`}
        />
      ));
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, lines, marks]}</g> };
    },
  };
}

export function presentDelays(result: ConditionDelays): Presentation {
  const {
    conditions: [control, ...others],
    delays,
    unit,
    options,
  } = result;
  return {
    title: "Delay between conditions",
    findings: delays.map((delay, index) => delayFinding(delay, others[index], control, unit)),
    notes:
      others.length > 1
        ? ["Each condition is compared by itself; the intervals are not widened for their number."]
        : [],
    figures: [samplesFigure(result)],
    tables: { "samples.csv": () => sampleTable(result) },
    excerpts: { "samples.csv": () => leadingRows(sampleTable(result), 60) },
    summary: {
      options,
      control,
      unit,
      delays: delays.map((delay, index) => ({ condition: others[index], ...snakeKeys(delay) })),
    },
  };
}
