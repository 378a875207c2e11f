import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { DotLayer } from "../../lib/figures/dots.tsx";
import { type Figure, FONT_SIZE } from "../../lib/figures/figure.tsx";
import { toCsv } from "../../lib/output/table.ts";
import { attempt } from "../state/problem.ts";
import { download, pngOf, svgOf } from "./download.ts";
import { tooltip } from "./tooltip.tsx";

const REACH = 8;

const EXPORTS: Record<string, (figure: Figure) => Blob | Promise<Blob>> = {
  svg: svgOf,
  png: pngOf,
  csv: (figure) => new Blob([toCsv(figure.table())]),
};

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

function nearestDot(layers: DotLayer[], x: number, y: number): [DotLayer, number] | undefined {
  let nearest: [DotLayer, number] | undefined;
  let least = REACH ** 2;
  for (const layer of layers) {
    for (let dot = 0; dot < layer.x.length; dot++) {
      const distance = (layer.x[dot] - x) ** 2 + (layer.y[dot] - y) ** 2;
      if (distance < least) [nearest, least] = [[layer, dot], distance];
    }
  }
  return nearest;
}

const markedWith = (name: string, { target }: Event): string | undefined =>
  (target as Element).closest(`[${name}]`)?.getAttribute(name) ?? undefined;

interface FigureCardProps {
  figure: Figure;
  onGene?(id: string): void;
  onCell?(cell: number): void;
  children?: ComponentChildren;
}

export function FigureCard({ figure, onGene, onCell, children }: FigureCardProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const drawing = useMemo(() => (width > 0 ? figure.draw(width) : undefined), [figure, width]);

  const dotAt = ({ currentTarget, clientX, clientY }: PointerEvent): [DotLayer?, number?] => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return nearestDot(drawing?.dots ?? [], clientX - left, clientY - top) ?? [];
  };
  const point = (event: PointerEvent): void => {
    const [layer, dot = 0] = dotAt(event);
    const text = markedWith("data-tip", event) ?? layer?.describe(dot);
    tooltip.value = text ? { text, x: event.clientX, y: event.clientY } : undefined;
  };
  const leave = (): void => {
    tooltip.value = undefined;
  };
  const pick = (event: PointerEvent): void => {
    const gene = markedWith("data-gene", event);
    const [layer, dot = 0] = dotAt(event);
    if (gene) onGene?.(gene);
    else if (layer?.ofCells) onCell?.(dot);
  };

  return (
    <figure class={figure.wide ? "card wide" : "card"} id={`figure-${figure.id}`}>
      <div class="card-head">
        <h3>{figure.title}</h3>
        {children}
        <span class="exports">
          {Object.entries(EXPORTS).map(([kind, make]) => (
            <button
              type="button"
              class="quiet"
              aria-label={`Download ${figure.title} as ${kind.toUpperCase()}`}
              onClick={() => attempt(async () => download(`${figure.id}.${kind}`, await make(figure)))}
            >
              {kind.toUpperCase()}
            </button>
          ))}
        </span>
      </div>
      <div ref={frame} class="plot">
        {drawing && (
          <svg
            role="img"
            aria-label={figure.title}
            width={width}
            height={drawing.height}
            font-size={FONT_SIZE}
            fill="currentColor"
            onPointerMove={point}
            onPointerLeave={leave}
            onPointerUp={pick}
          >
            {drawing.content}
          </svg>
        )}
      </div>
      <figcaption>{figure.howToRead}</figcaption>
    </figure>
  );
}
