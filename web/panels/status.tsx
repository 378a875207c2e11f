import type { VNode } from "preact";
import { CelldialError } from "../../lib/errors.ts";
import { kebabCase } from "../../lib/text.ts";
import { problem } from "../state/problem.ts";
import { cancel, progress } from "../state/tasks.ts";

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

export function ProblemNotice(): VNode | null {
  if (!problem.value) return null;
  const { error, retry } = problem.value;
  const known = error instanceof CelldialError;
  const { option = "", choices = [] } = (known && retry && error.remedy) || {};
  return (
    <div class={choices.length > 0 ? "notice question" : "notice"} role="alert">
      <p>
        {known
          ? error.message
          : `celldial failed, through no fault of yours: ${error.message} Your files are kept, so you can try again.`}
      </p>
      <div class="actions">
        {choices.map((choice) => (
          <button type="button" onClick={() => retry?.(option, choice)}>
            {capitalised(kebabCase(option).replaceAll("-", " "))}: {choice}
          </button>
        ))}
        <button
          type="button"
          class="quiet"
          onClick={() => {
            problem.value = undefined;
          }}
        >
          Dismiss
        </button>
      </div>
    </div>
  );
}

export function ProgressNotice(): VNode | null {
  if (!progress.value) return null;
  const { step, fraction } = progress.value;
  return (
    <div class="progress" role="status">
      <span>{capitalised(step)}…</span>
      <progress aria-label={step} {...(fraction > 0 && { value: fraction })} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
