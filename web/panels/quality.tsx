import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type QualityMeasure, qualityFigure } from "../../lib/figures/quality.tsx";
import type { DataOverview } from "../../lib/input/overview.ts";
import { describeOptions } from "../../lib/options/describe.ts";
import { labelSchema } from "../../lib/options/schemas.ts";
import { change, type Options, options } from "../state/settings.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { OptionField } from "../widgets/option-field.tsx";

const FILTERS = describeOptions(labelSchema.pick({ minCounts: true, minGenes: true, maxMito: true }));

export function CellQuality({ quality }: { quality: NonNullable<DataOverview["quality"]> }): VNode {
  const { minCounts, minGenes, maxMito } = options.value;
  const figure = useMemo(() => {
    const measures: QualityMeasure[] = [
      { ...quality.counts, label: "Counts", log: true, least: minCounts },
      { ...quality.genes, label: "Genes detected", log: true, least: minGenes },
    ];
    if (quality.mitochondrial)
      measures.push({ ...quality.mitochondrial, label: "Mitochondrial share", log: false, most: maxMito });
    return qualityFigure(measures);
  }, [quality, minCounts, minGenes, maxMito]);
  return (
    <FigureCard figure={figure}>
      <div class="filters">
        {FILTERS.filter(({ name }) => name !== "maxMito" || quality.mitochondrial).map((option) => (
          <OptionField
            option={option}
            blank="none"
            value={options.value[option.name as keyof Options]}
            onChange={(value) => change({ [option.name]: value })}
          />
        ))}
      </div>
    </FigureCard>
  );
}
