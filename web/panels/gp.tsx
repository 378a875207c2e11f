import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { areEqual } from "../../lib/arrays.ts";
import type { Figure } from "../../lib/figures/figure.tsx";
import { captureFigure, cellPosteriorFigure, ordersFigure } from "../../lib/gp/figures.tsx";
import type { GpPreview, GpResult } from "../../lib/gp/fit.ts";
import { cellsByLevel } from "../../lib/output/course.ts";
import { grouped } from "../../lib/text.ts";
import { currentCell } from "../state/links.ts";
import { fit, optionsOfRun, returnTo } from "../state/results.ts";
import { type PageRun, runs } from "../state/session.ts";
import { enqueue, progress } from "../state/tasks.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { LinkedFigure } from "./section.tsx";

export function PreviewPanel({ preview }: { preview: GpPreview }): VNode {
  const figure = useMemo(
    () => ({ ...captureFigure({ ...preview, title: "Label", ids: [] }, preview), id: "preview" }),
    [preview],
  );
  return (
    <section class="stack" aria-label="Fit in progress">
      <h2>Fitting…</h2>
      <FigureCard figure={figure} />
    </section>
  );
}

export function KeepSampling({ run, result: { sampling } }: { run: PageRun; result: GpResult }): VNode | null {
  if (!sampling || sampling.converged) return null;
  const draws = 2 * sampling.draws;
  return (
    <button
      type="button"
      class="primary"
      disabled={progress.value !== undefined}
      onClick={() => fit("gp", { ...optionsOfRun(run), draws })}
    >
      Keep sampling, to {grouped(draws)} draws
    </button>
  );
}

export function CellPosterior({ result }: { result: GpResult }): VNode {
  const cell = currentCell.value;
  const figure = useMemo(() => cellPosteriorFigure(result, cell), [result, cell]);
  const find = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const found = result.cells.ids.indexOf(currentTarget.value.trim());
    if (found >= 0) currentCell.value = found;
  };
  return (
    <FigureCard figure={figure}>
      <input type="search" size={16} placeholder="Cell ID, or click a dot" aria-label="Cell ID" onInput={find} />
    </FigureCard>
  );
}

/** The GP order against that of the latest ordinal fit of the same cells, which it offers to make if there is none. */
export function OrdersAgainstEachOther({ run, result }: { run: PageRun; result: GpResult }): VNode {
  const ordinal = runs.value.findLast(
    ({ result: other }) => other.method === "ordinal" && areEqual(other.cells.rows, result.cells.rows),
  )?.result;
  const [figure, setFigure] = useState<Figure>();
  useEffect(() => {
    setFigure(undefined);
    if (ordinal?.method !== "ordinal") return;
    const orders = [ordinal.cells.pseudotime, result.cells.pseudotime] as const;
    enqueue(({ analysis }) => analysis.kendallTau(...orders)).then((tau) =>
      setFigure(ordersFigure(cellsByLevel(result), ...orders, tau)),
    );
  }, [ordinal, result]);
  if (figure) return <LinkedFigure figure={figure} />;
  return (
    <div class="card offer">
      <h3>Do the two methods agree?</h3>
      <button
        type="button"
        disabled={progress.value !== undefined}
        onClick={() => fit("ordinal", optionsOfRun(run)).then(() => returnTo(run))}
      >
        Fit the ordinal model and compare
      </button>
    </div>
  );
}
