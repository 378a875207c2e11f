import createModule, { type MainModule } from "./generated/core.mjs";

export type * from "./generated/core.mjs";

/** What Emscripten's runtime adds without typing it. */
interface Runtime {
  getExceptionMessage(exception: unknown): [type: string, message: string];
  decrementExceptionRefcount(exception: unknown): void;
}

export type Core = MainModule & Runtime;

/** Starts a core with its own memory. The pool must hold every helper thread: Chromium hangs on one more. */
export async function loadCore(helperThreads: number): Promise<Core> {
  return (await createModule({ poolSize: helperThreads })) as MainModule & Runtime;
}
