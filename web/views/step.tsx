import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { describeOptions } from "../../lib/options/describe.ts";
import { STEP_SCHEMAS, type StepName } from "../../lib/options/schemas.ts";
import type { Presentation } from "../../lib/output/presentation.ts";
import { toCsv } from "../../lib/output/table.ts";
import type { Fit } from "../../lib/steps/fit.ts";
import { presentStep } from "../../lib/steps/present.ts";
import { Findings, figureCards, Notes } from "../panels/section.tsx";
import { data, lacksFiles, type PageRun } from "../state/session.ts";
import { progress } from "../state/tasks.ts";
import { download } from "../widgets/download.ts";
import { OptionField } from "../widgets/option-field.tsx";

export type FitRun = PageRun & { result: Fit };
export type Values = Record<string, unknown>;

/** A step's outcome, as long as it stays the same. */
export function useStep(name: StepName, { steps, result }: FitRun): Presentation | undefined {
  return useMemo(() => steps && presentStep(name, steps, result), [steps?.[name], steps?.failures[name], result]);
}

/** Takes a step when its view opens, unless the run has been through it. */
export function useFirstVisit(name: StepName, { steps, result }: FitRun, take: () => unknown): void {
  const ready = data.value !== undefined && !lacksFiles(data.value);
  useEffect(() => {
    if (ready && steps?.seconds[name] === undefined) take();
  }, [result, ready]);
}

/** The options of a step as the user is editing them. */
export function useDraft(initial: object = {}): [Values, (changes: Values) => void] {
  const [draft, setDraft] = useState<Values>({ ...initial });
  return [draft, (changes) => setDraft({ ...draft, ...changes })];
}

export function Fields({
  step,
  names,
  values,
  onChange,
}: {
  step: StepName;
  names: string[];
  values: Values;
  onChange(changes: Values): void;
}): VNode {
  const described = useMemo(() => describeOptions(STEP_SCHEMAS[step]), [step]);
  return (
    <>
      {described
        .filter(({ name }) => names.includes(name))
        .map((option) => (
          <OptionField
            key={option.name}
            option={option}
            value={values[option.name]}
            onChange={(value) => onChange({ [option.name]: value })}
          />
        ))}
    </>
  );
}

interface StepFormProps {
  title?: string;
  about?: string;
  action: string;
  ready?: boolean;
  /** Whose tables to offer. */
  outcomes: (Presentation | undefined)[];
  onSubmit(): void;
  children: ComponentChildren;
}

export function StepForm({ title, about, action, ready = true, outcomes, onSubmit, children }: StepFormProps): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!progress.value) onSubmit();
  };
  return (
    <form class="card" onSubmit={submit}>
      {title && (
        <p>
          <strong>{title}</strong> <span class="muted">{about}</span>
        </p>
      )}
      <div class="toolbar">
        {children}
        <button type="submit" class={outcomes[0] ? "" : "primary"} disabled={!ready}>
          {action}
        </button>
        <span class="actions">
          {outcomes
            .flatMap((outcome) => Object.entries(outcome?.tables ?? {}))
            .map(([name, table]) => (
              <button type="button" class="quiet file" onClick={() => download(name, new Blob([toCsv(table())]))}>
                {name}
              </button>
            ))}
        </span>
      </div>
    </form>
  );
}

export function Outcome({ of, children }: { of?: Presentation; children?: ComponentChildren }): VNode | null {
  if (!of) return null;
  return (
    <>
      <Findings findings={of.findings} />
      {children}
      {of.figures.length > 0 && <div class="figures">{figureCards(of.figures)}</div>}
      <Notes notes={of.notes} />
    </>
  );
}
