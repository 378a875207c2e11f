import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { EmbedResult } from "../../lib/embedding/embed.ts";
import type { Colouring } from "../../lib/figures/scatter.tsx";
import type { Fit } from "../../lib/steps/fit.ts";
import { attempt } from "../state/problem.ts";
import { data } from "../state/session.ts";
import { ask } from "../state/tasks.ts";

/** A column or a gene of a result's cells. The last one stays until the next has arrived. */
export function useColouring(name: string | undefined, result: Fit | EmbedResult): Colouring | undefined {
  const [found, setFound] = useState<{ colouring: Colouring; of: unknown }>();
  useEffect(() => {
    if (name)
      attempt(async () =>
        setFound({
          colouring: await ask<Colouring>(({ analysis }) => analysis.colouring(name, result.options)),
          of: result,
        }),
      );
  }, [name, result]);
  return name && found?.of === result ? found.colouring : undefined;
}

interface ColourChoiceProps {
  value: string;
  /** Before the columns: each choice's value and text. */
  own: string[][];
  onChange(value: string): void;
}

export function ColourChoice({ value, own, onChange }: ColourChoiceProps): VNode {
  const columns = data.value?.overview.columns.map(({ name }) => [name, name]) ?? [];
  return (
    <select aria-label="Colour by" value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {[...own, ...columns].map(([choice, text]) => (
        <option value={choice}>Colour: {text}</option>
      ))}
    </select>
  );
}
