import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { OptionDescription } from "../../lib/options/describe.ts";
import { Select } from "./select.tsx";

interface OptionFieldProps {
  option: OptionDescription;
  value: unknown;
  /** What an empty field stands for. */
  blank?: string;
  onChange(value: unknown): void;
}

function parse({ kind }: OptionDescription, input: HTMLInputElement | HTMLTextAreaElement): unknown {
  if (kind === "switch") return (input as HTMLInputElement).checked;
  if (input.value.trim() === "") return undefined;
  if (kind === "list") return input.value.split(/[\s,;]+/).filter(Boolean);
  return kind === "number" ? Number(input.value) : input.value;
}

/** The form field of one option, from its schema. */
export function OptionField({
  option,
  value = option.fallback,
  blank = "automatic",
  onChange,
}: OptionFieldProps): VNode {
  const { title, help, kind, choices, fallback, minimum, maximum } = option;
  const id = useId();
  if (choices)
    return (
      <Select
        label={title}
        help={help}
        value={value as string}
        choices={choices}
        blank={fallback ? undefined : blank}
        onChange={onChange}
      />
    );
  const change = ({ currentTarget }: { currentTarget: HTMLInputElement | HTMLTextAreaElement }): void =>
    onChange(parse(option, currentTarget));
  const step = option.placeholder === "N" ? 1 : "any";
  return (
    <label class="field" title={help} for={id}>
      <span>{title}</span>
      {kind === "list" && (
        <textarea
          id={id}
          rows={2}
          placeholder="none"
          value={(value as string[] | undefined)?.join(" ") ?? ""}
          onChange={change}
        />
      )}
      {kind === "switch" && <input id={id} type="checkbox" checked={Boolean(value)} onChange={change} />}
      {kind === "number" && (
        <input
          id={id}
          type="number"
          step={step}
          min={minimum}
          max={maximum}
          placeholder={blank}
          value={String(value ?? "")}
          onChange={change}
        />
      )}
    </label>
  );
}
