import { signal } from "@preact/signals";
import type { VNode } from "preact";

export const tooltip = signal<{ text: string; x: number; y: number } | undefined>();

const GAP = 14;

export function Tooltip(): VNode | null {
  if (!tooltip.value) return null;
  const { text, x, y } = tooltip.value;
  const across = x > innerWidth - 280 ? { right: `${innerWidth - x + GAP}px` } : { left: `${x + GAP}px` };
  const down = y > innerHeight - 120 ? { bottom: `${innerHeight - y + GAP}px` } : { top: `${y + GAP}px` };
  return (
    <div class="tooltip" role="tooltip" style={{ ...across, ...down }}>
      {text}
    </div>
  );
}
