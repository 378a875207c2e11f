import type { VNode } from "preact";

interface TabsProps<Id> {
  label: string;
  tabs: { id: Id; name: string; disabled?: boolean; remark?: string | false }[];
  current: Id;
  onChange(id: Id): void;
}

export function Tabs<Id>({ label, tabs, current, onChange }: TabsProps<Id>): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ id, name, disabled, remark }) => (
        <button
          type="button"
          disabled={disabled}
          title={remark || ""}
          class={remark ? "remarked" : ""}
          aria-current={current === id}
          onClick={() => onChange(id)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
