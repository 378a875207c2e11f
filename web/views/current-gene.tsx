import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { profilesFigure } from "../../lib/figures/gene-profiles.tsx";
import { cellsByLevel } from "../../lib/output/course.ts";
import { GeneSearch } from "../panels/gene-search.tsx";
import { LinkedFigure } from "../panels/section.tsx";
import { currentGene } from "../state/gene.ts";

export function CurrentGene({ wide = false }: { wide?: boolean }): VNode {
  const gene = currentGene.value;
  const figure = useMemo(
    () =>
      gene && {
        ...profilesFigure("gene", "Any gene", [gene.profile], cellsByLevel(gene.of), gene.of.cells.pseudotime),
        wide,
      },
    [gene, wide],
  );
  if (!figure) {
    return (
      <div class="card offer">
        <h3>Any gene over pseudotime</h3>
        <GeneSearch />
      </div>
    );
  }
  return (
    <LinkedFigure figure={figure}>
      <GeneSearch />
    </LinkedFigure>
  );
}
