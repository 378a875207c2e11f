import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { profilesFigure } from "../../lib/figures/gene-profiles.tsx";
import { cellsByLevel } from "../../lib/output/course.ts";
import { outputFiles, present, type Result } from "../../lib/output/files.ts";
import { currentGene, type Run, showGene } from "../state/results.ts";
import { options } from "../state/settings.ts";
import { blobOf, download, zipOf } from "../widgets/download.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { GeneSearch } from "./gene-search.tsx";

function Downloads({ result }: { result: Result }): VNode {
  const files = useMemo(() => outputFiles(result), [result]);
  return (
    <div class="actions">
      <span class="muted">Download</span>
      {files
        .filter(({ name }) => !name.includes("/"))
        .map((file) => (
          <button type="button" onClick={() => download(file.name, blobOf(file))}>
            {file.name}
          </button>
        ))}
      <button type="button" onClick={() => download("celldial.zip", zipOf(files))}>
        Everything (.zip)
      </button>
    </div>
  );
}

function CurrentGene({ result }: Pick<Run, "result">): VNode {
  const gene = currentGene.value;
  const figure = useMemo(
    () =>
      gene && {
        ...profilesFigure("gene", "Any gene over pseudotime", [gene], cellsByLevel(result), result.cells.pseudotime),
        wide: true,
      },
    [gene, result],
  );
  if (!figure) return <GeneSearch />;
  return (
    <FigureCard figure={figure}>
      <GeneSearch />
    </FigureCard>
  );
}

async function revealGene(id: string): Promise<void> {
  await showGene(id);
  document.getElementById("figure-gene")?.scrollIntoView({ behavior: "smooth", block: "nearest" });
}

export function ResultsPanel({ run }: { run: Run }): VNode {
  const { title, findings, notes, figures } = useMemo(() => present(run.result), [run]);
  return (
    <section class="stack" aria-label="Results">
      <div class="results-head">
        <h2>{title}</h2>
        <span class="muted">
          {run.seconds.toFixed(2)} s{run.options !== options.value && " · settings have changed since"}
        </span>
        <Downloads result={run.result} />
      </div>
      <div class="findings">
        {findings.map(({ tone, headline, detail }) => (
          <p class={`card ${tone}`}>
            <strong>{headline}</strong> {detail}
          </p>
        ))}
      </div>
      <div class="figures">
        {figures.map((figure) => (
          <FigureCard key={figure.id} figure={figure} onGene={revealGene} />
        ))}
        <CurrentGene result={run.result} />
      </div>
      <ul class="notes">
        {notes.map((note) => (
          <li>{note}</li>
        ))}
      </ul>
    </section>
  );
}
