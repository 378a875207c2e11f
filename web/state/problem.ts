import { signal } from "@preact/signals";
import { CelldialError } from "../../lib/errors.ts";

export interface Problem {
  error: Error;
  /** Tries again with one option changed. */
  retry?(option: string, value: string): void;
}

export const problem = signal<Problem | undefined>();

/** Runs a user's action, so that whatever goes wrong reaches the screen. Tells whether it finished. */
export async function attempt(action: () => Promise<unknown>, retry?: Problem["retry"]): Promise<boolean> {
  problem.value = undefined;
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof CelldialError && error.code === "cancelled"))
      problem.value = { error: error as Error, retry };
    return false;
  }
}
