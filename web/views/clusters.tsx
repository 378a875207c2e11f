import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { EmbedResult } from "../../lib/embedding/embed.ts";
import { clusterFigure, clusterNames, presentEmbed } from "../../lib/embedding/present.tsx";
import { categoryColour } from "../../lib/figures/palette.ts";
import { GeneSearch } from "../panels/gene-search.tsx";
import { Notes } from "../panels/section.tsx";
import { fitClusters } from "../state/made-labels.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { ColourChoice, useColouring } from "./colour-choice.tsx";
import { LARGE_PLOT_HEIGHT } from "./embedding.tsx";

/** Clusters of unlabelled cells, to click in order. */
export function ClustersView({ result }: { result: EmbedResult }): VNode {
  const { rows, clusters } = result.cells;
  const [order, setOrder] = useState<number[]>([]);
  const [colourBy, setColourBy] = useState({ name: "", isGene: false });
  const { notes } = useMemo(() => presentEmbed(result), [result]);
  const names = useMemo(() => clusterNames(result), [result]);
  const colouring = useColouring(colourBy.name, result);
  const figure = useMemo(() => {
    const captions = names.map((name, cluster) =>
      order.includes(cluster) ? `${order.indexOf(cluster) + 1}. ${name}` : name,
    );
    return { ...clusterFigure(result, { captions, colouring, height: LARGE_PLOT_HEIGHT }), wide: true };
  }, [result, order, colouring]);
  const toggle = (cluster: number): void =>
    setOrder(order.includes(cluster) ? order.filter((other) => other !== cluster) : [...order, cluster]);
  return (
    <>
      <div class="card">
        <p>
          <strong>Click clusters from first to last.</strong>{" "}
          <span class="muted">
            Those that you leave out are only scored. Labels like these come from the expression, so the order check
            will not apply.
          </span>
        </p>
        <div class="toolbar">
          {names.map((name, cluster) => (
            <button type="button" class="chip" aria-pressed={order.includes(cluster)} onClick={() => toggle(cluster)}>
              <i style={{ background: categoryColour(cluster) }} />
              {name}
            </button>
          ))}
          <span class="actions">
            <span class="muted">{order.map((cluster) => names[cluster]).join(" → ")}</span>
            <button
              type="button"
              class="primary"
              disabled={order.length < 2}
              onClick={() =>
                fitClusters(
                  rows,
                  (cell) => names[clusters[cell]],
                  order.map((cluster) => names[cluster]),
                )
              }
            >
              Fit this order
            </button>
          </span>
        </div>
      </div>
      <FigureCard figure={figure} linked onCluster={toggle} onCell={(cell) => toggle(clusters[cell])}>
        <ColourChoice
          value={colourBy.name}
          own={[["", "cluster"], ...(colourBy.isGene ? [[colourBy.name, colourBy.name]] : [])]}
          onChange={(name) => setColourBy({ name, isGene: false })}
        />
        <GeneSearch label="Colour by a gene" onPick={(name) => setColourBy({ name, isGene: true })} />
      </FigureCard>
      <Notes notes={notes} />
    </>
  );
}
