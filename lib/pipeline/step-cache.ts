/** A step's result. Later steps name it by `version` in their keys, so they are redone whenever it is. */
export interface Cached<Value> {
  value: Value;
  version: number;
}

interface Entry extends Cached<unknown> {
  key: string;
}

const isHandle = (value: unknown): value is { delete(): void } =>
  typeof (value as { isDeleted?: unknown })?.isDeleted === "function";

/** Keeps the latest result of each step, and frees the core's objects in those that it replaces. */
export class StepCache {
  private readonly entries = new Map<string, Entry>();
  private versions = 0;

  get<Value>(step: string, inputs: unknown, compute: () => Value): Cached<Value> {
    const key = JSON.stringify(inputs);
    let entry = this.entries.get(step);
    if (entry?.key !== key) {
      // Freed first, so that the old and the new never take memory together.
      this.drop(step);
      entry = { key, value: compute(), version: ++this.versions };
      this.entries.set(step, entry);
    }
    return entry as Cached<Value>;
  }

  /** Later steps are keyed by the version of this one, so they are never served again once it is gone. */
  drop(step: string): void {
    const value = this.entries.get(step)?.value ?? {};
    for (const held of isHandle(value) ? [value] : Object.values(value)) if (isHandle(held)) held.delete();
    this.entries.delete(step);
  }

  clear(): void {
    for (const step of [...this.entries.keys()]) this.drop(step);
  }
}
