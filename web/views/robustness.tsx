import type { VNode } from "preact";
import { takeSteps } from "../state/steps.ts";
import { Fields, type FitRun, Outcome, StepForm, useDraft, useStep } from "./step.tsx";

export function RobustnessView({ run }: { run: FitRun }): VNode {
  const outcome = useStep("robustness", run);
  const [draft, edit] = useDraft(run.recipe.steps?.robustness);
  return (
    <>
      <StepForm
        title="Would other labels have done as well?"
        about="Refits without each label and sample, with shuffled orders, and with some labels swapped."
        action="Test robustness"
        outcomes={[outcome]}
        onSubmit={() => takeSteps({ robustness: draft })}
      >
        <Fields
          step="robustness"
          names={["shuffles", "perturbations", "perturbShare"]}
          values={draft}
          onChange={edit}
        />
      </StepForm>
      <Outcome of={outcome} />
    </>
  );
}
