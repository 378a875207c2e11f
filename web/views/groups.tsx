import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { likelyControl } from "../../lib/groups/delay.ts";
import type { GroupFits } from "../../lib/groups/groups.ts";
import { presentFitComparison } from "../../lib/groups/present-comparison.tsx";
import type { OrdinalResult } from "../../lib/ordinal/fit.ts";
import type { Presentation } from "../../lib/output/presentation.ts";
import { isFit } from "../../lib/steps/fit.ts";
import { grouped, signed } from "../../lib/text.ts";
import { runName } from "../panels/runs.tsx";
import { attempt } from "../state/problem.ts";
import { keep, returnTo, run as shownRun } from "../state/results.ts";
import { data, runs, view } from "../state/session.ts";
import { takeSteps } from "../state/steps.ts";
import { ask } from "../state/tasks.ts";
import { Select } from "../widgets/select.tsx";
import { type FitRun, Outcome, StepForm, useDraft, useStep } from "./step.tsx";

/** The columns that could hold groups, each with its values. */
function groupings({ result }: FitRun): Map<string, string[]> {
  const columns = data.value?.overview.columns ?? [];
  return new Map(
    columns
      .filter(({ name, distinct }) => distinct > 1 && distinct <= 50 && name !== result.options.time)
      .map(({ name, levels }) => [name, levels.map(({ value }) => value)]),
  );
}

function Delay({ run }: { run: FitRun }): VNode {
  const outcome = useStep("delay", run);
  const [draft, edit] = useDraft({ ...run.recipe.steps?.delay, control: run.steps?.delay?.conditions[0] });
  const { condition, control } = draft as Record<string, string | undefined>;
  const columns = groupings(run);
  const hint = run.result.options.sample ? "" : " For an interval, first set the sample column and run again.";
  return (
    <>
      <StepForm
        title="Is a condition delayed?"
        about={`Time is learned from the control, and each sample is read on that clock.${hint}`}
        action="Measure the delay"
        ready={Boolean(condition && control)}
        outcomes={[outcome]}
        onSubmit={() => condition && takeSteps({ delay: { condition, control } })}
      >
        <Select
          label="Condition column"
          blank="choose…"
          value={condition}
          choices={[...columns.keys()]}
          onChange={(name) => edit({ condition: name, control: likelyControl(columns.get(name ?? "") ?? []) })}
        />
        <Select
          label="Control"
          blank="choose…"
          value={control}
          choices={columns.get(condition ?? "") ?? []}
          onChange={(name) => edit({ control: name })}
        />
      </StepForm>
      <Outcome of={outcome} />
    </>
  );
}

function openAsRun(result: OrdinalResult): void {
  if (data.value) keep(data.value, { recipe: { method: "ordinal", options: result.options }, result });
  if (shownRun.value) returnTo(shownRun.value);
  view.value = "Fit";
}

function GroupList({ groups }: GroupFits): VNode {
  return (
    <div class="card">
      <table>
        <tr>
          {["Group", "Cells", "Genes selected", "Held-out τ", "Order check", "Fit"].map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
        {groups.map(({ name, cells, result }) => (
          <tr>
            <th scope="row">{name}</th>
            <td>{grouped(cells)}</td>
            <td>{result?.genesSelected}</td>
            <td>{result && signed(result.heldOut.kendallTau)}</td>
            <td>{result?.orderCheck.verdict.replaceAll("-", " ")}</td>
            <td>
              {result ? (
                <button type="button" aria-label={`Open ${name}`} onClick={() => openAsRun(result)}>
                  Open
                </button>
              ) : (
                "not fitted"
              )}
            </td>
          </tr>
        ))}
      </table>
    </div>
  );
}

function EachGroup({ run }: { run: FitRun }): VNode {
  const outcome = useStep("groups", run);
  const [draft, edit] = useDraft(run.recipe.steps?.groups);
  const { by, versus = [] } = draft as { by?: string; versus?: string[] };
  const columns = groupings(run);
  const values = columns.get(by ?? "") ?? [];
  const fits = run.steps?.groups;
  return (
    <>
      <StepForm
        title="Fit each group."
        about="Each cell type or condition gets a fit of its own, and two of them are compared."
        action="Fit each"
        ready={Boolean(by)}
        outcomes={[outcome]}
        onSubmit={() => by && takeSteps({ groups: { by, versus: versus[0] && versus[1] ? versus : undefined } })}
      >
        <Select
          label="Group column"
          blank="choose…"
          value={by}
          choices={[...columns.keys()]}
          onChange={(name) => edit({ by: name, versus: undefined })}
        />
        {values.length > 2 &&
          ["Compare", "with"].map((label, side) => (
            <Select
              label={label}
              blank="the largest"
              value={versus[side]}
              choices={values}
              onChange={(name) => edit({ versus: Object.assign([...versus], { [side]: name }) })}
            />
          ))}
      </StepForm>
      <Outcome of={outcome}>{fits && <GroupList {...fits} />}</Outcome>
    </>
  );
}

function AgainstRun({ run }: { run: FitRun }): VNode {
  const others = runs.value.filter((other): other is FitRun => other.number !== run.number && isFit(other.result));
  const [chosen, setChosen] = useState<string>();
  const [outcome, setOutcome] = useState<Presentation>();
  const other = others.find((own) => runName(own) === chosen);
  const compare = async ({ result, number }: FitRun): Promise<void> => {
    const names: [string, string] = [`run ${run.number}`, `run ${number}`];
    const compared = presentFitComparison(
      await ask(({ analysis }) => analysis.compareFits(run.result, result, names), "starting"),
    );
    setOutcome({ ...compared, figures: compared.figures.map((figure) => ({ ...figure, id: `runs-${figure.id}` })) });
  };
  return (
    <>
      <StepForm
        title="Compare two runs."
        about={
          others.length > 0
            ? "Each is projected on the other."
            : "Run again with other cells or settings, and then compare here."
        }
        action="Compare"
        ready={other !== undefined}
        outcomes={[outcome]}
        onSubmit={() => other && attempt(() => compare(other))}
      >
        <Select label="Other run" blank="choose…" value={chosen} choices={others.map(runName)} onChange={setChosen} />
      </StepForm>
      <Outcome of={outcome} />
    </>
  );
}

export function GroupsView({ run }: { run: FitRun }): VNode {
  return (
    <>
      {run.result.method === "ordinal" && [<Delay run={run} />, <EachGroup run={run} />]}
      <AgainstRun key={run.number} run={run} />
    </>
  );
}
