import { DOT_OPACITY, type DotLayer, visibleDots } from "../../lib/figures/dots.tsx";
import { UNLABELLED_COLOUR } from "../../lib/figures/palette.ts";

const DIMMED_OPACITY = 0.16;

/** How much of each pixel around a dot's centre it covers. */
function stampOf(radius: number): { reach: number; cover: Float32Array } {
  const reach = Math.ceil(radius - 0.5);
  const side = 2 * reach + 1;
  const cover = new Float32Array(side * side).map((_, pixel) =>
    Math.min(Math.max(radius + 0.5 - Math.hypot((pixel % side) - reach, Math.floor(pixel / side) - reach), 0), 1),
  );
  return { reach, cover };
}

// Writing pixels is many times quicker than asking the canvas for 100,000 circles.
function stampAll(image: ImageData, scale: number, layer: DotLayer, dots: number[], dimmed: boolean): void {
  const { data, width, height } = image;
  const { reach, cover } = stampOf(layer.radius * scale);
  const opacity = dimmed ? DIMMED_OPACITY : DOT_OPACITY;
  const parsed = new Map<string, number>();
  for (const dot of dots) {
    const [x, y] = [Math.trunc(layer.x[dot] * scale), Math.trunc(layer.y[dot] * scale)];
    if (x < reach || y < reach || x + reach >= width || y + reach >= height) continue;
    const colour = dimmed ? UNLABELLED_COLOUR : layer.colourOf(dot);
    const rgb = parsed.get(colour) ?? Number.parseInt(colour.slice(1), 16);
    parsed.set(colour, rgb);
    for (let row = y - reach, pixel = 0; row <= y + reach; row++) {
      for (let at = 4 * (row * width + x - reach), end = at + 8 * reach; at <= end; at += 4) {
        const alpha = 255 * opacity * cover[pixel++];
        if (alpha === 0) continue;
        const total = alpha + data[at + 3] * (1 - alpha / 255);
        const share = alpha / total;
        data[at] += share * ((rgb >> 16) - data[at]);
        data[at + 1] += share * (((rgb >> 8) & 255) - data[at + 1]);
        data[at + 2] += share * ((rgb & 255) - data[at + 2]);
        data[at + 3] = total;
      }
    }
  }
}

/** Paints layers of dots. With a selection, the other cells are dimmed. */
export function paintDots(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  layers: DotLayer[],
  selected?: Uint8Array,
): void {
  const scale = Math.min(Math.ceil(devicePixelRatio), 2);
  const image = new ImageData(width * scale, Math.ceil(height * scale));
  for (const layer of layers) {
    const among = layer.ofCells && selected?.length === layer.x.length ? selected : undefined;
    if (among) stampAll(image, scale, layer, visibleDots(layer), true);
    stampAll(image, scale, layer, visibleDots(layer, among), false);
  }
  Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
}
