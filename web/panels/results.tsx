import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { outputFiles } from "../../lib/output/files.ts";
import { present } from "../../lib/output/result.ts";
import { isFit } from "../../lib/steps/fit.ts";
import { applyModel } from "../state/opening.ts";
import { attempt } from "../state/problem.ts";
import { isStale } from "../state/results.ts";
import { type PageRun, VIEWS, type ViewName, view } from "../state/session.ts";
import { ClustersView } from "../views/clusters.tsx";
import { EmbeddingView } from "../views/embedding.tsx";
import { FitView } from "../views/fit.tsx";
import { GenesView } from "../views/genes.tsx";
import { GroupsView } from "../views/groups.tsx";
import { ProgrammesView } from "../views/programmes.tsx";
import { RobustnessView } from "../views/robustness.tsx";
import type { FitRun } from "../views/step.tsx";
import { blobOf, download, zipOf } from "../widgets/download.ts";
import { FilePicker } from "../widgets/picking.tsx";
import { Tabs } from "../widgets/tabs.tsx";
import { KeepSampling } from "./gp.tsx";
import { EarlierRuns } from "./runs.tsx";
import { SelectByRange, SelectionBar } from "./selection.tsx";

const VIEW_OF: Record<ViewName, (props: { run: FitRun }) => VNode> = {
  Fit: FitView,
  Genes: GenesView,
  Programmes: ProgrammesView,
  Embedding: EmbeddingView,
  Groups: GroupsView,
  Robustness: RobustnessView,
};

function Downloads({ run: { result, steps } }: { run: PageRun }): VNode {
  const names = useMemo(() => outputFiles(result).flatMap(({ name }) => (name.includes("/") ? [] : [name])), [result]);
  const save = (name: string): void => {
    for (const file of outputFiles(result, { steps })) if (file.name === name) download(name, blobOf(file));
  };
  return (
    <div class="actions">
      {names.map((name) => (
        <button type="button" class="quiet file" onClick={() => attempt(async () => save(name))}>
          {name}
        </button>
      ))}
      <button
        type="button"
        class="quiet file"
        onClick={() => attempt(async () => download("celldial.zip", zipOf(outputFiles(result, { steps }))))}
      >
        Everything (.zip)
      </button>
    </div>
  );
}

function FitViews({ run }: { run: FitRun }): VNode {
  const { result } = run;
  const names = VIEWS.filter((name) => name !== "Robustness" || result.method === "ordinal");
  const shown = names.includes(view.value) ? view.value : "Fit";
  const View = VIEW_OF[shown];
  return (
    <>
      <div class="views">
        <Tabs
          label="Steps"
          tabs={names.map((name) => ({ id: name, name }))}
          current={shown}
          onChange={(name) => {
            view.value = name;
          }}
        />
        <FilePicker label="Place new cells…" onPick={(files) => files.length > 0 && applyModel(result.model, files)} />
      </div>
      <View run={run} />
      {(shown === "Fit" || shown === "Embedding") && <SelectByRange pseudotime={result.cells.pseudotime} />}
    </>
  );
}

function Body({ run }: { run: PageRun }): VNode {
  const { result } = run;
  if (result.method === "embed") return <ClustersView key={run.number} result={result} />;
  return isFit(result) ? <FitViews run={{ ...run, result }} /> : <FitView run={run} />;
}

export function ResultsPanel({ run }: { run: PageRun }): VNode {
  const { result, seconds } = run;
  const { title } = useMemo(() => present(result), [result]);
  const remarks = [seconds !== undefined && `${seconds.toFixed(2)} s`, isStale.value && "settings have changed since"];
  return (
    <section class="stack" aria-label="Results">
      <div class="results-head">
        <h2>{title}</h2>
        <EarlierRuns shown={run} />
        <span class="muted">{remarks.filter(Boolean).join(" · ")}</span>
        {result.method === "gp" && <KeepSampling run={run} result={result} />}
        <Downloads run={run} />
      </div>
      <Body run={run} />
      {"cells" in result && <SelectionBar cells={result.cells} />}
    </section>
  );
}
