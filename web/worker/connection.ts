import { proxy, type Remote, wrap } from "comlink";
import type { Analysis } from "../../lib/analysis.ts";
import type { EngineOptions, Progress } from "../../lib/engine.ts";
import { CelldialError } from "../../lib/errors.ts";
import { carryFaults } from "./errors.ts";
import type { Service } from "./worker.ts";

carryFaults();

const CANCEL_MILLISECONDS = 400;

export interface Backend {
  service: Remote<Service>;
  analysis: Remote<Analysis>;
}

/** One worker with one analysis in it. Once it has ended, a new connection takes its place. */
export class Connection {
  ended = false;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly cancelFlag = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  private readonly backend: Promise<Backend>;
  private deadline?: ReturnType<typeof setTimeout>;
  private interrupt?: (error: Error) => void;

  constructor(options: Pick<EngineOptions, "threads" | "memory">, onProgress: (progress: Progress) => void) {
    const service = wrap<Service>(this.worker);
    this.backend = service
      .start(options, this.cancelFlag, proxy(onProgress))
      .then((analysis) => ({ service, analysis: analysis as unknown as Remote<Analysis> }));
    this.worker.addEventListener("error", ({ message }) =>
      this.end(new Error(message ?? "The engine could not be loaded.")),
    );
  }

  async call<Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> {
    this.cancelFlag?.fill(0);
    try {
      return await new Promise((resolve, reject) => {
        this.interrupt = reject;
        this.backend.then(work).then(resolve, reject);
      });
    } catch (error) {
      // After anything but a user's fault, the engine's memory cannot be trusted.
      if (!(error instanceof CelldialError)) this.end(error as Error);
      throw error;
    } finally {
      clearTimeout(this.deadline);
    }
  }

  /** A worker that has no shared memory to hear by, or is in a library that does not listen, is ended instead. */
  cancel(): void {
    const end = (): void => this.end(new CelldialError("cancelled", "Cancelled."));
    if (!this.cancelFlag) end();
    else if (Atomics.exchange(this.cancelFlag, 0, 1) === 0) this.deadline = setTimeout(end, CANCEL_MILLISECONDS);
  }

  private end(reason: Error): void {
    this.ended = true;
    this.worker.terminate();
    this.interrupt?.(reason);
  }
}
