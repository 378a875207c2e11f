import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { profilesFigure } from "../../lib/figures/gene-profiles.tsx";
import { cellsByLevel } from "../../lib/output/course.ts";
import { outputFiles } from "../../lib/output/files.ts";
import { present, type Result } from "../../lib/output/result.ts";
import { METHODS } from "../state/methods.ts";
import { currentCell, currentGene, isStale, type Run, runs, show, showGene } from "../state/results.ts";
import { blobOf, download, zipOf } from "../widgets/download.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { GeneSearch } from "./gene-search.tsx";
import { CellPosterior, KeepSampling, OrdersAgainstEachOther } from "./gp.tsx";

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

function CurrentGene({ result }: { result: Extract<Result, { kendallTau: number }> }): VNode {
  const gene = currentGene.value;
  const figure = useMemo(
    () =>
      gene && {
        ...profilesFigure("gene", "Any gene over pseudotime", [gene], cellsByLevel(result), result.cells.pseudotime),
        wide: true,
      },
    [gene, result],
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
    <FigureCard figure={figure}>
      <GeneSearch />
    </FigureCard>
  );
}

function reveal(figure: string): void {
  document.getElementById(`figure-${figure}`)?.scrollIntoView({ behavior: "smooth", block: "nearest" });
}

async function revealGene(id: string): Promise<void> {
  await showGene(id);
  reveal("gene");
}

function revealCell(cell: number): void {
  currentCell.value = cell;
  reveal("cell");
}

function EarlierRuns({ shown }: { shown: Run }): VNode | null {
  if (runs.value.length < 2) return null;
  return (
    <select
      aria-label="Earlier runs"
      value={runs.value.indexOf(shown)}
      onChange={({ currentTarget }) => show(runs.value[currentTarget.selectedIndex])}
    >
      {runs.value.map(({ result }, index) => (
        <option value={index}>
          Run {index + 1}: {result.method === "compare-genes" ? "Gene finding" : METHODS[result.method].name}
          {"kendallTau" in result && `, τ = ${result.kendallTau.toFixed(2)}`}
        </option>
      ))}
    </select>
  );
}

export function ResultsPanel({ run }: { run: Run }): VNode {
  const { result } = run;
  const { title, findings, notes, figures } = useMemo(() => present(run.result), [run]);
  return (
    <section class="stack" aria-label="Results">
      <div class="results-head">
        <h2>{title}</h2>
        <EarlierRuns shown={run} />
        <span class="muted">
          {run.seconds.toFixed(2)} s{isStale.value && " · settings have changed since"}
        </span>
        {result.method === "gp" && <KeepSampling run={run} result={result} />}
        <Downloads result={result} />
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
          <FigureCard key={figure.id} figure={figure} onGene={revealGene} onCell={revealCell} />
        ))}
        {result.method === "gp" && [
          <CellPosterior result={result} />,
          <OrdersAgainstEachOther run={run} result={result} />,
        ]}
        {"kendallTau" in result && <CurrentGene result={result} />}
      </div>
      <ul class="notes">
        {notes.map((note) => (
          <li>{note}</li>
        ))}
      </ul>
    </section>
  );
}
