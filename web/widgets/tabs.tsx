import type { VNode } from "preact";

interface TabsProps<Id> {
  label: string;
  tabs: { id: Id; name: string; disabled?: boolean }[];
  current: Id;
  onChange(id: Id): void;
}

export function Tabs<Id>({ label, tabs, current, onChange }: TabsProps<Id>): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ id, name, disabled }) => (
        <button type="button" disabled={disabled} aria-current={current === id} onClick={() => onChange(id)}>
          {name}
        </button>
      ))}
    </nav>
  );
}
