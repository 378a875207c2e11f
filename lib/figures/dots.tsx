import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { type Box, type Panel, pixels } from "./panel.tsx";

export interface DotOptions {
  /** As #rrggbb. */
  colourOf(index: number): string;
  describe(index: number): string;
  radius?: number;
}

/** Dots in pixels; NaN for those out of view. They are too many for a tooltip each, so the page looks them up here. */
export interface DotLayer extends Required<DotOptions> {
  x: Float32Array;
  y: Float32Array;
  box: Box;
  /** Whether the dots are the cells of the result, in order. */
  ofCells: boolean;
}

export const DOT_OPACITY = 0.8;

// Stepping by a prime visits the cells in a scrambled order, so no label wins a spot by coming first in the file.
const SCRAMBLE = 7_368_787;

/** The dots, of those `among`, that no other would hide. Their number is bounded by the plot's area. */
export function visibleDots({ x, y, box, radius }: DotLayer, among?: Uint8Array): number[] {
  const spot = 1.3 * radius;
  const columns = Math.ceil(box.width / spot) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(box.height / spot) + 1));
  const visible: number[] = [];
  const stride = SCRAMBLE % x.length;
  for (let step = 0, index = 0; step < x.length; step++, index = (index + stride) % x.length) {
    if (Number.isNaN(x[index]) || among?.[index] === 0) continue;
    const place = Math.trunc((y[index] - box.top) / spot) * columns + Math.trunc((x[index] - box.left) / spot);
    if (taken[place] === 0) visible.push(index);
    taken[place] = 1;
  }
  return visible;
}

/** Set where dots are painted on a canvas beneath the figure, which is far quicker to redraw. */
export const DotsPainted = createContext(false);

function Dots({ layer }: { layer: DotLayer }): VNode | null {
  if (useContext(DotsPainted)) return null;
  const paths = new Map<string, string>();
  for (const index of visibleDots(layer)) {
    const colour = layer.colourOf(index);
    paths.set(colour, `${paths.get(colour) ?? ""}M${pixels(layer.x[index])} ${pixels(layer.y[index])}h.01`);
  }
  return (
    <g stroke-width={pixels(2 * layer.radius)} stroke-linecap="round" stroke-opacity={DOT_OPACITY}>
      {[...paths].map(([colour, d]) => (
        <path d={d} stroke={colour} />
      ))}
    </g>
  );
}

/** A dot for each pair of values. */
export function dots(
  panel: Panel,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  options: DotOptions,
): { mark: VNode; layer: DotLayer } {
  const { left, top, width, height } = panel;
  const count = xs.length;
  const [x0, xStep, y0, yStep] = [panel.x(0), panel.x(1) - panel.x(0), panel.y(0), panel.y(1) - panel.y(0)];
  const [x, y] = [new Float32Array(count), new Float32Array(count)];
  let inView = 0;
  for (let index = 0; index < count; index++) {
    x[index] = x0 + xStep * xs[index];
    y[index] = y0 + yStep * ys[index];
    if (x[index] >= left && x[index] <= left + width && y[index] >= top && y[index] <= top + height) inView++;
    else x[index] = Number.NaN;
  }
  const radius = options.radius ?? Math.min(Math.max(Math.sqrt((width * height) / inView) / 4.5, 1.1), 3.5);
  const layer = { ...options, x, y, radius, box: { left, top, width, height }, ofCells: true };
  return { mark: <Dots layer={layer} />, layer };
}
