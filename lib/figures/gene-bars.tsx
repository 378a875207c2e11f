import { significant } from "../text.ts";
import type { Drawing } from "./figure.tsx";
import { FALLING_COLOUR, RISING_COLOUR } from "./palette.ts";
import { paddedRange, panel, pixels } from "./panel.tsx";

const MOST_BARS = 20;

/** A bar for each of the first genes. */
export function drawGeneBars(
  genes: { id: string; symbol?: string; value: number }[],
  label: string,
  width: number,
): Drawing {
  const shown = genes.slice(0, MOST_BARS);
  const height = 345;
  const rows = Math.max(shown.length, 6);
  const named = shown.map(({ id, symbol }, row) => ({ value: row + 0.5, text: symbol ?? id }));
  const domain = paddedRange([0, ...shown.map(({ value }) => value)]);
  const plot = panel(
    { left: 0, top: 0, width, height },
    { domain, label },
    { domain: [rows, 0], label: "Gene", named },
  );
  const rowHeight = plot.height / rows;
  const bars = shown.map(({ id, symbol, value }, row) => (
    <g data-gene={id} data-tip={`${symbol ? `${symbol} (${id})` : id}\n${label}: ${significant(value)}`}>
      <rect y={pixels(plot.y(row))} width={width} height={pixels(rowHeight)} fill-opacity={0} />
      <rect
        x={pixels(plot.x(Math.min(value, 0)))}
        y={pixels(plot.y(row + 0.14))}
        width={pixels(Math.abs(plot.x(value) - plot.x(0)))}
        height={pixels(0.72 * rowHeight)}
        rx={1.5}
        fill={value > 0 ? RISING_COLOUR : FALLING_COLOUR}
      />
    </g>
  ));
  const zero = (
    <path d={`M${pixels(plot.x(0))} ${plot.top}v${plot.height}`} stroke="currentColor" stroke-opacity={0.45} />
  );
  return { height, content: <g>{[plot.axes, zero, bars]}</g> };
}
