import type { VNode } from "preact";
import { describeOptions } from "../../lib/options/describe.ts";
import { type SimulationOptions, simulationSchema } from "../../lib/options/schemas.ts";
import { compareGeneFinding, simulate, simulation } from "../state/simulation.ts";
import { OptionField } from "../widgets/option-field.tsx";

const RANGES: Record<string, [least: number, most: number, step: number]> = {
  cells: [100, 3000, 50],
  genes: [50, 2000, 50],
  labels: [2, 15, 1],
  replicates: [1, 5, 1],
  cellTypes: [1, 5, 1],
  seed: [1, 50, 1],
};
const OPTIONS = describeOptions(simulationSchema);

export function SimulationControls(): VNode {
  return (
    <details open class="simulation">
      <summary>Simulation</summary>
      {OPTIONS.map((option) => {
        const { name, title, help, fallback, choices } = option;
        const value = simulation.value[name as keyof SimulationOptions] ?? fallback;
        if (choices)
          return <OptionField option={option} value={value} onChange={(choice) => simulate({ [name]: choice })} />;
        const [min, max, step] = RANGES[name] ?? [0, 1, 0.02];
        return (
          <label class="field slider" title={help}>
            <span>{title}</span>
            <input
              type="range"
              aria-label={title}
              {...{ min, max, step }}
              value={Number(value)}
              onInput={({ currentTarget }) => simulate({ [name]: currentTarget.valueAsNumber })}
            />
            <small>{String(value)}</small>
          </label>
        );
      })}
      <button type="button" onClick={compareGeneFinding}>
        Compare ways of finding genes
      </button>
    </details>
  );
}
