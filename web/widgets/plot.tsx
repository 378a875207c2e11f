import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type DotLayer, DotsPainted } from "../../lib/figures/dots.tsx";
import { type Drawing, type Figure, FONT_SIZE, type View } from "../../lib/figures/figure.tsx";
import { currentGeneId, select, selection } from "../state/links.ts";
import { paintDots } from "./paint-dots.ts";
import { dotsInside, isNear, nearestDot, type Point, panned, zoomed } from "./pointing.ts";
import { tooltip } from "./tooltip.tsx";

export interface PlotActions {
  /** Whether it shows the shared selection and gene, and dragging selects cells. */
  linked?: boolean;
  onGene?(id: string): void;
  onCell?(cell: number): void;
  onCluster?(cluster: number): void;
}

interface PlotProps extends PlotActions {
  figure: Figure;
  view: View;
  panning: boolean;
  onView(view: View): void;
}

interface Drag {
  layer: DotLayer;
  points: Point[];
  /** Where a pan started. */
  from?: View;
}

const LEAST_DRAG = 5;

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** Each figure is drawn in a task of its own, so that a page of them never holds the thread for long. */
function useDrawing(figure: Figure, width: number, view: View): (Drawing & { width: number }) | undefined {
  const [drawing, setDrawing] = useState<Drawing & { width: number }>();
  useLayoutEffect(() => {
    const turn = setTimeout(() => width > 0 && setDrawing({ ...figure.draw(width, view), width }));
    return () => clearTimeout(turn);
  }, [figure, width, view]);
  return drawing;
}

const markedWith = (name: string, { target }: Event): string | undefined =>
  (target as Element).closest(`[${name}]`)?.getAttribute(name) ?? undefined;

function pointOf({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return [clientX - left, clientY - top];
}

const hasMoved = ({ points }: Drag): boolean =>
  points.some(([x, y]) => Math.hypot(x - points[0][0], y - points[0][1]) > LEAST_DRAG);

/** The lasso, or the stretch of the horizontal axis that it spans. */
function outlineOf({ layer: { box }, points }: Drag, brushed?: boolean): Point[] {
  if (!brushed) return points;
  const [from, to, bottom] = [points[0][0], points[points.length - 1][0], box.top + box.height + 1];
  return [
    [from, box.top - 1],
    [to, box.top - 1],
    [to, bottom],
    [from, bottom],
  ];
}

export function Plot({ figure, view, panning, onView, linked, onGene, onCell, onCluster }: PlotProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = useDrawing(figure, useWidth(frame), view);
  const content = useMemo(() => <DotsPainted value={true}>{drawing?.content}</DotsPainted>, [drawing]);
  const [drag, setDrag] = useState<Drag>();
  const layers = drawing?.dots ?? [];
  const [selected, gene] = linked ? [selection.value, currentGeneId.value] : [];

  useLayoutEffect(() => {
    if (canvas.current && drawing)
      paintDots(canvas.current, drawing.width, drawing.height, drawing.dots ?? [], selected);
  }, [drawing, selected]);
  useLayoutEffect(() => {
    for (const mark of frame.current?.querySelectorAll("[data-gene]") ?? [])
      mark.classList.toggle("current", mark.getAttribute("data-gene") === gene);
  }, [drawing, gene]);

  const press = (event: PointerEvent): void => {
    const layer = layers.find(({ box }) => isNear(box, pointOf(event)));
    const pans = figure.zooms && (panning || event.shiftKey);
    if (layer && event.button === 0 && (pans || (linked && layer.ofCells)))
      setDrag({ layer, points: [pointOf(event)], from: pans ? view : undefined });
  };
  const move = (event: PointerEvent): void => {
    const point = pointOf(event);
    if (!drag) {
      const [layer, dot = 0] = nearestDot(layers, point) ?? [];
      const text =
        (drawing?.brushed && layer?.describe(dot)) || (markedWith("data-tip", event) ?? layer?.describe(dot));
      tooltip.value = text ? { text, x: event.clientX, y: event.clientY } : undefined;
      return;
    }
    const { layer, points, from } = drag;
    tooltip.value = undefined;
    if (hasMoved(drag)) (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (from)
      onView(panned(from, [(points[0][0] - point[0]) / layer.box.width, (point[1] - points[0][1]) / layer.box.height]));
    setDrag({ ...drag, points: [...points, point] });
  };
  const release = (event: PointerEvent): void => {
    setDrag(undefined);
    if (drag && hasMoved(drag)) {
      if (!drag.from) select(dotsInside(drag.layer, outlineOf(drag, drawing?.brushed)));
      return;
    }
    const [clicked, cluster] = [markedWith("data-gene", event), markedWith("data-cluster", event)];
    const [layer, dot = 0] = nearestDot(layers, pointOf(event)) ?? [];
    if (clicked) onGene?.(clicked);
    else if (cluster) onCluster?.(Number(cluster));
    else if (layer?.ofCells) onCell?.(dot);
  };
  // A bare wheel still scrolls the page. A pinch on a touchpad arrives as Ctrl and wheel.
  const wheel = (event: WheelEvent): void => {
    if (!figure.zooms || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const [[x, y], { box }] = [pointOf(event), layers[0]];
    const factor = Math.exp(-Math.min(Math.max(event.deltaY, -40), 40) / 100);
    onView(zoomed(view, factor, [(x - box.left) / box.width, 1 - (y - box.top) / box.height]));
  };
  const leave = (): void => {
    tooltip.value = undefined;
  };

  const draggable = layers.length > 0 && (panning ? "pans" : linked && layers[0].ofCells && "selects");
  return (
    <div ref={frame} class={`plot ${draggable || ""}`}>
      {drawing && layers.length > 0 && <canvas ref={canvas} style={{ width: `${drawing.width}px` }} />}
      {drawing && (
        <svg
          role="img"
          aria-label={figure.title}
          width={drawing.width}
          height={drawing.height}
          font-size={FONT_SIZE}
          fill="currentColor"
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={release}
          onPointerCancel={() => setDrag(undefined)}
          onPointerLeave={leave}
          onWheel={wheel}
        >
          {content}
          {drag && !drag.from && <polygon class="lasso" points={outlineOf(drag, drawing.brushed).join(" ")} />}
        </svg>
      )}
    </div>
  );
}
