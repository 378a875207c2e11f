import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type * as z from "zod";
import type { DataOverview } from "../../lib/input/overview.ts";
import { MOST_LEVELS } from "../../lib/labels/levels.ts";
import { describeOptions, type OptionDescription } from "../../lib/options/describe.ts";
import { presetValues } from "../../lib/options/resolve.ts";
import { labelSchema, valuesSchema } from "../../lib/options/schemas.ts";
import { METHOD_SCHEMAS, type MethodName } from "../../lib/steps/recipe.ts";
import { moveLevel } from "../state/level-edits.ts";
import { METHODS, needsLabels } from "../state/methods.ts";
import { fit } from "../state/results.ts";
import { data, lacksFiles } from "../state/session.ts";
import { AS_FOUND, change, method, model, type Options, options, timeline } from "../state/settings.ts";
import { progress } from "../state/tasks.ts";
import { OptionField } from "../widgets/option-field.tsx";
import { Select } from "../widgets/select.tsx";
import { CellFilter } from "./cell-filter.tsx";
import { LevelList } from "./levels.tsx";
import { SimulationControls } from "./simulation.tsx";

const advancedOptions = (schema: z.ZodObject): OptionDescription[] =>
  describeOptions(schema).filter(({ name }) => !(name in labelSchema.shape || name in valuesSchema.shape));
const BIN_CHOICES = ["2", "3", "4", "5", "6", "8", "10", "12", "15", "20"];

function MethodChoice(): VNode {
  const offered = (Object.keys(METHODS) as MethodName[]).filter(
    (id) => id !== "compare-genes" && (id !== "project" || model.value),
  );
  return (
    <fieldset class="methods">
      <legend>Method</legend>
      {offered.map((id) => (
        <label>
          <input
            type="radio"
            name="method"
            checked={method.value === id}
            onChange={() => {
              method.value = id;
            }}
          />
          <span>{METHODS[id].name}</span>
          <small>{METHODS[id].about}</small>
        </label>
      ))}
    </fieldset>
  );
}

function Advanced(): VNode {
  const schema = METHOD_SCHEMAS[method.value];
  const described = useMemo(() => advancedOptions(schema), [schema]);
  const set = Object.entries(options.value).filter(([, value]) => value !== undefined);
  const values: Record<string, unknown> = {
    ...presetValues(schema, options.value.preset),
    ...Object.fromEntries(set),
  };
  return (
    <details>
      <summary>Advanced</summary>
      {described.map((option) => (
        <OptionField
          key={option.name}
          option={option}
          value={values[option.name]}
          onChange={(value) => change({ [option.name]: value })}
        />
      ))}
    </details>
  );
}

function Timeline(): VNode {
  const { levels, fault } = timeline.value;
  const { bins } = options.value;
  const listed = levels && levels.levels.length <= MOST_LEVELS ? levels : undefined;
  const edited = Object.keys(AS_FOUND).some((name) => options.value[name as keyof Options] !== undefined);
  return (
    <>
      {listed && <LevelList {...listed} editable={!bins} />}
      {listed?.orderedBy === "none" ? (
        <div class="hint">
          These labels have no order of their own. Drag them into order, or confirm this one.
          <button type="button" onClick={() => moveLevel(listed.levels, 0, 0)}>
            Use this order
          </button>
        </div>
      ) : (
        fault && <p class="hint">{fault.message}</p>
      )}
      {edited && (
        <button type="button" class="quiet" onClick={() => change(AS_FOUND)}>
          Reset labels
        </button>
      )}
      {levels && (
        <Select
          label="Bins"
          blank="none"
          value={bins?.toString()}
          choices={BIN_CHOICES}
          onChange={(count) => change({ bins: count ? Number(count) : undefined })}
        />
      )}
    </>
  );
}

export function TimePanel({ overview: { columns, labelRows } }: { overview: DataOverview }): VNode {
  const { time, sample } = options.value;
  const unready =
    (needsLabels(method.value) && (!time || timeline.value.fault !== undefined)) ||
    (data.value !== undefined && lacksFiles(data.value));
  const { shape } = METHOD_SCHEMAS[method.value];
  const names = columns.map(({ name }) => name);
  return (
    <aside aria-label="Time">
      <div class="settings">
        {data.value?.simulation && <SimulationControls />}
        <h2>Time</h2>
        <Select
          label="Time column"
          blank="choose…"
          value={time}
          choices={[...names, ...labelRows]}
          onChange={(column) => change({ ...AS_FOUND, time: column })}
        />
        {needsLabels(method.value) && <Timeline />}
        {"sample" in shape && (
          <Select
            label="Sample column"
            help={labelSchema.shape.sample.meta()?.description}
            blank="none"
            value={sample}
            choices={names}
            onChange={(column) => change({ sample: column })}
          />
        )}
        {"where" in shape && <CellFilter option="where" columns={columns} />}
        {"trainWhere" in shape && <CellFilter option="trainWhere" columns={columns} />}
        <MethodChoice />
        <Advanced />
      </div>
      <button
        type="button"
        class="primary run"
        disabled={unready}
        aria-disabled={unready || progress.value !== undefined}
        onClick={() => progress.value ?? fit()}
      >
        Run
      </button>
    </aside>
  );
}
