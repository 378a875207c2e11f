import type { ComponentChildren, VNode } from "preact";
import type { Figure } from "../../lib/figures/figure.tsx";
import type { Finding } from "../../lib/output/finding.ts";
import { showGene } from "../state/gene.ts";
import { currentCell } from "../state/links.ts";
import { FigureCard } from "../widgets/figure-card.tsx";

function reveal(figure: string): void {
  document.getElementById(`figure-${figure}`)?.scrollIntoView({ behavior: "smooth", block: "nearest" });
}

async function revealGene(id: string): Promise<void> {
  if (await showGene(id)) reveal("gene");
}

function revealCell(cell: number): void {
  currentCell.value = cell;
  reveal("cell");
}

/** A figure that shares the selection and the current gene with all the others. */
export function LinkedFigure({ figure, children }: { figure: Figure; children?: ComponentChildren }): VNode {
  return (
    <FigureCard figure={figure} linked onGene={revealGene} onCell={revealCell}>
      {children}
    </FigureCard>
  );
}

export function Findings({ findings }: { findings: Finding[] }): VNode | null {
  if (findings.length === 0) return null;
  return (
    <div class="findings">
      {findings.map(({ tone, headline, detail }) => (
        <p class={`card ${tone}`}>
          <strong>{headline}</strong> {detail}
        </p>
      ))}
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

export const figureCards = (figures: Figure[] = []): VNode[] =>
  figures.map((figure) => <LinkedFigure key={figure.id} figure={figure} />);
