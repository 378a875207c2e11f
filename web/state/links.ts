import { signal } from "@preact/signals";

/** What all views of the shown run share. The selection has a 1 for each selected cell. */
export const selection = signal<Uint8Array | undefined>();
export const currentGeneId = signal<string | undefined>();
export const currentCell = signal(0);

export function select(cells: Uint8Array | undefined): void {
  selection.value = cells?.includes(1) ? cells : undefined;
}
