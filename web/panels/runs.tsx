import type { VNode } from "preact";
import { signed } from "../../lib/text.ts";
import { METHODS } from "../state/methods.ts";
import { optionsOfRun, returnTo } from "../state/results.ts";
import { type PageRun, runs } from "../state/session.ts";

export function runName(run: PageRun): string {
  const { number, result } = run;
  const only = optionsOfRun(run).where?.at(-1)?.values;
  const details = [
    METHODS[result.method].name,
    only?.length === 1 && only[0],
    "genesSelected" in result && `${result.genesSelected} genes`,
    "kendallTau" in result && `τ = ${signed(result.kendallTau)}`,
  ];
  return `Run ${number}: ${details.filter(Boolean).join(", ")}`;
}

export function EarlierRuns({ shown }: { shown: PageRun }): VNode | null {
  if (runs.value.length < 2) return null;
  return (
    <select
      aria-label="Earlier runs"
      value={shown.number}
      onChange={({ currentTarget }) => returnTo(runs.value[currentTarget.selectedIndex])}
    >
      {runs.value.map((run) => (
        <option value={run.number}>{runName(run)}</option>
      ))}
    </select>
  );
}
