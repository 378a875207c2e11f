import { strToU8, zipSync } from "fflate";
import { type Figure, figureSvg } from "../../lib/figures/figure.tsx";
import type { OutputFile } from "../../lib/output/files.ts";

const PNG_SCALE = 3;
const URL_LIFE_MILLISECONDS = 60_000;

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MILLISECONDS);
}

export const blobOf = ({ content }: OutputFile): Blob => new Blob([content() as string]);

export function zipOf(files: OutputFile[]): Blob {
  return new Blob([
    zipSync(Object.fromEntries(files.map(({ name, content }) => [name, strToU8(content() as string)])), {
      level: 1,
    }) as BlobPart,
  ]);
}

export const svgOf = (figure: Figure): Blob => new Blob([figureSvg(figure)], { type: "image/svg+xml" });

export async function pngOf(figure: Figure): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svgOf(figure)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
