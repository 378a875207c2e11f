import type { VNode } from "preact";

interface SelectProps {
  label: string;
  value: string | undefined;
  choices: readonly string[];
  /** The text of the choice that stands for no value, if there is one. */
  blank?: string;
  help?: string;
  onChange(value: string | undefined): void;
}

export function Select({ label, value, choices, blank, help, onChange }: SelectProps): VNode {
  return (
    <label class="field" title={help}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
      >
        {blank !== undefined && <option value="">{blank}</option>}
        {choices.map((choice) => (
          <option value={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}
