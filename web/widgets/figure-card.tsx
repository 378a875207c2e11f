import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Figure, View } from "../../lib/figures/figure.tsx";
import { toCsv } from "../../lib/output/table.ts";
import { attempt } from "../state/problem.ts";
import { download, pngOf, svgOf } from "./download.ts";
import { Plot, type PlotActions } from "./plot.tsx";
import { type Point, panned, WHOLE, zoomed } from "./pointing.ts";

const EXPORTS: Record<string, (figure: Figure) => Blob | Promise<Blob>> = {
  svg: svgOf,
  png: pngOf,
  csv: (figure) => new Blob([toCsv(figure.table())]),
};

const ZOOM_STEP = 1.6;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-0.2, 0],
  ArrowRight: [0.2, 0],
  ArrowUp: [0, 0.2],
  ArrowDown: [0, -0.2],
};

interface ZoomProps {
  view: View;
  panning: boolean;
  onView(view: View): void;
  onPanning(panning: boolean): void;
}

function ZoomButtons({ view, panning, onView, onPanning }: ZoomProps): VNode {
  const nudge = (event: KeyboardEvent): void => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    onView(panned(view, ARROWS[event.key]));
  };
  return (
    <span class="zoom">
      {view.x[1] - view.x[0] < 1 && (
        <button
          type="button"
          class="quiet"
          aria-pressed={panning}
          title="Drag to pan, or use the arrow keys here. Shift and drag pans too."
          onClick={() => onPanning(!panning)}
          onKeyDown={nudge}
        >
          Pan
        </button>
      )}
      <button
        type="button"
        class="quiet"
        aria-label="Zoom out"
        title="Zoom out"
        onClick={() => onView(zoomed(view, 1 / ZOOM_STEP))}
        onKeyDown={nudge}
      >
        −
      </button>
      <button
        type="button"
        class="quiet"
        aria-label="Zoom in"
        title="Zoom in, or Ctrl and wheel"
        onClick={() => onView(zoomed(view, ZOOM_STEP))}
        onKeyDown={nudge}
      >
        +
      </button>
    </span>
  );
}

interface FigureCardProps extends PlotActions {
  figure: Figure;
  /** Controls, beside the title. */
  children?: ComponentChildren;
}

export function FigureCard({ figure, children, ...actions }: FigureCardProps): VNode {
  const [view, setView] = useState(WHOLE);
  const [wantsPanning, setPanning] = useState(false);
  const panning = wantsPanning && view.x[1] - view.x[0] < 1;
  const asShown = { ...figure, draw: (width: number) => figure.draw(width, view) };
  return (
    <figure class={figure.wide ? "card wide" : "card"} id={`figure-${figure.id}`}>
      <div class="card-head">
        <h3>{figure.title}</h3>
        {children}
        {figure.zooms && <ZoomButtons view={view} panning={panning} onView={setView} onPanning={setPanning} />}
        <span class="exports">
          {Object.entries(EXPORTS).map(([kind, make]) => (
            <button
              type="button"
              class="quiet"
              aria-label={`Download ${figure.title} as ${kind.toUpperCase()}`}
              onClick={() => attempt(async () => download(`${figure.id}.${kind}`, await make(asShown)))}
            >
              {kind.toUpperCase()}
            </button>
          ))}
        </span>
      </div>
      <Plot figure={figure} view={view} panning={panning} onView={setView} {...actions} />
      <figcaption>{figure.howToRead}</figcaption>
    </figure>
  );
}
