import type { DotLayer } from "../../lib/figures/dots.tsx";
import type { View } from "../../lib/figures/figure.tsx";

export type Point = [x: number, y: number];

const REACH = 8;
const DEEPEST_ZOOM = 200;

export function nearestDot(layers: DotLayer[], [x, y]: Point): [DotLayer, number] | undefined {
  let nearest: [DotLayer, number] | undefined;
  let least = REACH ** 2;
  for (const layer of layers.filter(({ box }) => isNear(box, [x, y]))) {
    for (let dot = 0; dot < layer.x.length; dot++) {
      const distance = (layer.x[dot] - x) ** 2 + (layer.y[dot] - y) ** 2;
      if (distance < least) [nearest, least] = [[layer, dot], distance];
    }
  }
  return nearest;
}

export const isNear = ({ left, top, width, height }: DotLayer["box"], [x, y]: Point): boolean =>
  x > left - REACH && x < left + width + REACH && y > top - REACH && y < top + height + REACH;

/** A 1 for each dot inside the outline. Each row of pixels meets the outline once, so the dots need not. */
export function dotsInside({ x, y, box }: DotLayer, outline: Point[]): Uint8Array {
  const crossings = Array.from({ length: Math.ceil(box.top + box.height) + 1 }, (_, row) =>
    outline.flatMap(([x0, y0], corner) => {
      const [x1, y1] = outline[(corner + 1) % outline.length];
      return y0 > row + 0.5 === y1 > row + 0.5 ? [] : [x0 + ((x1 - x0) * (row + 0.5 - y0)) / (y1 - y0)];
    }),
  );
  const inside = new Uint8Array(x.length);
  for (let dot = 0; dot < x.length; dot++) {
    if (Number.isNaN(x[dot])) continue;
    for (const crossing of crossings[Math.trunc(y[dot])]) inside[dot] ^= Number(crossing < x[dot]);
  }
  return inside;
}

export const WHOLE: View = { x: [0, 1], y: [0, 1] };

/** One axis of a view, `factor` times closer about the share `about` of it, and then moved by the share `shift`. */
function moved([from, to]: View["x"], factor: number, about: number, shift: number): View["x"] {
  const span = Math.min(Math.max((to - from) / factor, 1 / DEEPEST_ZOOM), 1);
  const start = Math.min(Math.max(from + about * (to - from - span) + shift * span, 0), 1 - span);
  return [start, start + span];
}

export const zoomed = ({ x, y }: View, factor: number, about: Point = [0.5, 0.5]): View => ({
  x: moved(x, factor, about[0], 0),
  y: moved(y, factor, about[1], 0),
});

export const panned = ({ x, y }: View, [across, up]: Point): View => ({
  x: moved(x, 1, 0, across),
  y: moved(y, 1, 0, up),
});
