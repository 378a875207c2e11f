import type { VNode } from "preact";
import type { Term } from "../../lib/genes/enrichment.ts";
import type { GeneProgrammes } from "../../lib/genes/programmes.ts";
import { shownValue } from "../../lib/output/table-view.tsx";
import { Findings, figureCards, Notes } from "../panels/section.tsx";
import { chooseGeneSets, findProgrammes, geneSets } from "../state/steps.ts";
import { FilePicker } from "../widgets/picking.tsx";
import { CurrentGene } from "./current-gene.tsx";
import { GeneButton } from "./gene-table.tsx";
import { Fields, type FitRun, StepForm, useDraft, useFirstVisit, useStep } from "./step.tsx";

const MOST_TERMS = 200;
const MOST_GENES = 8;

function Terms({ terms, programmes: { ids, symbols = ids } }: { terms: Term[]; programmes: GeneProgrammes }): VNode {
  return (
    <div class="card terms">
      <h3>Terms and genes of each programme</h3>
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              {["No.", "Term", "FDR", "Genes"].map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {terms.slice(0, MOST_TERMS).map(({ programme, name, about, fdr, rows }) => (
              <tr>
                <td>{programme + 1}</td>
                <th scope="row" title={about}>
                  {name}
                </th>
                <td>{shownValue(fdr)}</td>
                <td>
                  {rows.slice(0, MOST_GENES).map((row) => (
                    <GeneButton id={ids[row]} name={symbols[row]} />
                  ))}
                  {rows.length > MOST_GENES && <span class="muted">and {rows.length - MOST_GENES} more</span>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function ProgrammesView({ run }: { run: FitRun }): VNode {
  const outcomes = [useStep("programmes", run), useStep("enrichment", run)];
  const { programmes, enrichment } = run.steps ?? {};
  const [clustering, editClustering] = useDraft(run.recipe.steps?.programmes);
  const [testing, editTesting] = useDraft(run.recipe.steps?.enrichment);
  const update = (): unknown => findProgrammes({ programmes: clustering, enrichment: testing });
  useFirstVisit("programmes", run, update);
  const enriched = enrichment?.terms.filter((term) => term.enriched) ?? [];
  return (
    <>
      <StepForm action="Update" outcomes={outcomes} onSubmit={update}>
        <Fields step="programmes" names={["programmes"]} values={clustering} onChange={editClustering} />
        <Fields step="enrichment" names={["fdr"]} values={testing} onChange={editTesting} />
        <FilePicker label="Use a GMT file" onPick={([file]) => file && chooseGeneSets(file)} />
        {geneSets.value && (
          <button type="button" onClick={() => chooseGeneSets()}>
            Use human GO
          </button>
        )}
      </StepForm>
      <Findings findings={outcomes.slice(0, programmes ? 2 : 1).flatMap((outcome) => outcome?.findings ?? [])} />
      {programmes && (
        <div class="figures">
          {figureCards(outcomes.flatMap((outcome) => outcome?.figures ?? []))}
          {enriched.length > 0 && <Terms terms={enriched} programmes={programmes} />}
          <CurrentGene wide={enriched.length === 0} />
        </div>
      )}
      <Notes notes={outcomes.flatMap((outcome) => outcome?.notes ?? [])} />
    </>
  );
}
