import type { VNode } from "preact";
import type { GeneTable } from "../../lib/genes/table.ts";
import { signed } from "../../lib/text.ts";
import { currentGeneId } from "../state/links.ts";
import { takeSteps } from "../state/steps.ts";
import { CurrentGene } from "./current-gene.tsx";
import { GeneButton, GeneTableCard } from "./gene-table.tsx";
import { Fields, type FitRun, Outcome, StepForm, useDraft, useFirstVisit, useStep } from "./step.tsx";

// Beyond this, resampling takes long enough to wait until it is asked for.
const MOST_CELLS_RESAMPLED_UNASKED = 5000;

function Companions({ genes: { ids, symbols = ids, companions } }: { genes: GeneTable }): VNode | null {
  const row = ids.indexOf(currentGeneId.value ?? "");
  const found = companions.get(row);
  if (companions.size === 0) return null;
  return (
    <div class="card">
      <h3>{found ? `Genes that correlate with ${symbols[row]}` : "Correlated genes"}</h3>
      <p class="companions">
        {found?.map(({ id, name, correlation }) => (
          <span>
            <GeneButton id={id} name={name} /> {signed(correlation)}
          </span>
        )) ?? <span class="muted">Pick a gene with weight to see which others it may stand in for.</span>}
      </p>
    </div>
  );
}

export function GenesView({ run }: { run: FitRun }): VNode {
  const outcome = useStep("genes", run);
  const genes = run.steps?.genes;
  const [draft, edit] = useDraft(genes?.frequencies && genes.options);
  const quick = run.result.cells.ids.length <= MOST_CELLS_RESAMPLED_UNASKED;
  useFirstVisit("genes", run, () => takeSteps({ genes: quick ? draft : { resamples: 0 } }));
  return (
    <>
      <StepForm
        action={genes && !genes.frequencies && run.result.method === "ordinal" ? "Resample" : "Update"}
        outcomes={[outcome]}
        onSubmit={() => takeSteps({ genes: draft })}
      >
        {run.result.method === "ordinal" && (
          <Fields step="genes" names={["resamples"]} values={draft} onChange={edit} />
        )}
      </StepForm>
      <Outcome of={outcome} />
      {genes && (
        <div class="figures">
          <GeneTableCard genes={genes} />
          <div class="column">
            <CurrentGene />
            <Companions genes={genes} />
          </div>
        </div>
      )}
    </>
  );
}
