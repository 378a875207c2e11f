import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Table } from "../output/table.ts";
import type { DotLayer } from "./dots.tsx";

/** The part of a plot that is in view, as shares of its whole axes. */
export interface View {
  x: [number, number];
  y: [number, number];
}

/** SVG content in `currentColor`, so that it suits any theme. A mark's `data-tip` is its tooltip. */
export interface Drawing {
  height: number;
  content: VNode;
  dots?: DotLayer[];
  /** Whether only the horizontal place of a dot means anything, so that cells are selected by a range. */
  brushed?: boolean;
}

/** A pure function from a result to a picture: the page, the command line and the report draw the same one. */
export interface Figure {
  id: string;
  title: string;
  howToRead: string;
  /** Whether it needs the whole width of a page. */
  wide?: boolean;
  /** Whether `draw` heeds a view. */
  zooms?: boolean;
  draw(width: number, view?: View): Drawing;
  table(): Table;
}

export const FONT = "Helvetica, Arial, sans-serif";
export const FONT_SIZE = 12;
const TITLE_HEIGHT = 34;
const PADDING = 12;

/** The figure with its title, on white, at its size for print. */
export function standalone(figure: Figure): VNode {
  const inner = figure.wide ? 760 : 520;
  const { height: innerHeight, content } = figure.draw(inner);
  const [width, height] = [inner + 2 * PADDING, innerHeight + TITLE_HEIGHT + PADDING];
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family={FONT}
      font-size={FONT_SIZE}
      fill="currentColor"
      {...{ color: "#1c2430" }}
    >
      <title>{figure.title}</title>
      <desc>{figure.howToRead}</desc>
      <rect width={width} height={height} fill="#fff" />
      <text x={PADDING} y={22} font-size={15} font-weight="bold">
        {figure.title}
      </text>
      <g transform={`translate(${PADDING} ${TITLE_HEIGHT})`}>{content}</g>
    </svg>
  );
}

// XML forbids most control characters, even escaped.
export const figureSvg = (figure: Figure): string =>
  `${renderToString(standalone(figure)).replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "\ufffd")}\n`;
