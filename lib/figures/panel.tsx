import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { VNode } from "preact";
import { significant, withMinus } from "../text.ts";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface AxisOptions {
  domain: [number, number];
  label?: string;
  log?: boolean;
  /** Ticks with text of their own, in place of round numbers. */
  named?: { value: number; text: string }[];
  /** The most characters of a tick's text. */
  longest?: number;
}

/** Scales from data to pixels, and the axes that show them. */
export interface Panel extends Box {
  x(value: number): number;
  y(value: number): number;
  axes: VNode;
}

const CHARACTER_WIDTH = 6.8;
const WIDE_CHARACTER_EXTRA = 2;
const MUTED = 0.75;

export const textWidth = (text: string): number =>
  text.length * CHARACTER_WIDTH + (text.match(/[A-Zmw]/g)?.length ?? 0) * WIDE_CHARACTER_EXTRA;
export const shorten = (text: string, most = 22): string =>
  text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
export const pixels = (value: number): number => Math.round(value * 10) / 10;

/** The range of the finite values, with a margin, and never empty. */
export function paddedRange(values: ArrayLike<number>, margin = 0.04): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    if (values[index] < low) low = values[index];
    if (values[index] > high) high = values[index];
  }
  if (low > high) return [0, 1];
  return low === high ? [low - 1, high + 1] : [low - margin * (high - low), high + margin * (high - low)];
}

function ticksOf(
  scale: ScaleContinuousNumeric<number, number>,
  { named, log, longest }: AxisOptions,
  count: number,
): { at: number; text: string }[] {
  const round = scale.ticks(Math.max(count, 3));
  const shown =
    log && round.length > count + 1
      ? round.filter((value) => (round.length > 3 * count ? /^1/ : /^[13]/).test(value.toExponential()))
      : round;
  const ticks = named ?? shown.map((value) => ({ value, text: withMinus(significant(value, 6)) }));
  return ticks.map(({ value, text }) => ({ at: pixels(scale(value)), text: shorten(text, longest) }));
}

/** Lays a pair of axes out inside `box`, leaving room for their text. */
export function panel(box: Box, xAxis: AxisOptions, yAxis: AxisOptions): Panel {
  const top = box.top + 6;
  const bottom = box.top + box.height - (xAxis.label ? 38 : 22);
  const y = (yAxis.log ? scaleLog() : scaleLinear()).domain(yAxis.domain).range([bottom, top]);
  const yTicks = ticksOf(y, yAxis, (bottom - top) / 45);
  const left = pixels(
    box.left + (yAxis.label ? 20 : 0) + Math.max(20, ...yTicks.map(({ text }) => textWidth(text))) + 8,
  );
  const right = box.left + box.width - 10;
  const x = (xAxis.log ? scaleLog() : scaleLinear()).domain(xAxis.domain).range([left, right]);
  const allTicks = ticksOf(x, xAxis, (right - left) / 70);
  const stride = Math.ceil(
    (allTicks.length * (Math.max(...allTicks.map(({ text }) => textWidth(text))) + 4)) / (right - left),
  );
  const xTicks = allTicks.filter((_, index) => index % stride === 0);
  const axes = (
    <g>
      {!yAxis.named && (
        <path
          d={yTicks.map(({ at }) => `M${left} ${at}H${right}`).join("")}
          stroke="currentColor"
          stroke-opacity={0.1}
        />
      )}
      <path
        d={`M${left} ${bottom}H${right}${xTicks.map(({ at }) => `M${at} ${bottom}v4`).join("")}`}
        stroke="currentColor"
        stroke-opacity={0.45}
      />
      <g fill-opacity={MUTED} text-anchor="middle">
        {xTicks.map(({ at, text }) => (
          <text x={at} y={bottom + 17}>
            {text}
          </text>
        ))}
      </g>
      <g fill-opacity={yAxis.named ? 1 : MUTED} text-anchor="end">
        {yTicks.map(({ at, text }) => (
          <text x={left - 6} y={at + 4}>
            {text}
          </text>
        ))}
      </g>
      {xAxis.label && (
        <text x={pixels((left + right) / 2)} y={bottom + 34} text-anchor="middle">
          {xAxis.label}
        </text>
      )}
      {yAxis.label && (
        <text transform={`translate(${box.left + 11} ${pixels((top + bottom) / 2)}) rotate(-90)`} text-anchor="middle">
          {shorten(yAxis.label, Math.floor(box.height / CHARACTER_WIDTH))}
        </text>
      )}
    </g>
  );
  return { left, top, width: right - left, height: bottom - top, x, y, axes };
}

/** `count` boxes in rows, each at least `leastWidth` wide, and the height that they take. */
export function grid(
  count: number,
  width: number,
  leastWidth: number,
  rowHeight: number,
  top = 0,
): { boxes: Box[]; bottom: number } {
  const rows = Math.ceil(count / Math.max(1, Math.floor(width / leastWidth)));
  const columns = Math.ceil(count / rows);
  const boxes = Array.from({ length: count }, (_, index) => ({
    left: ((index % columns) * width) / columns,
    top: top + Math.floor(index / columns) * rowHeight,
    width: width / columns,
    height: rowHeight,
  }));
  return { boxes, bottom: top + rows * rowHeight };
}
