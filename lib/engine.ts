import { type Core, type Job, loadCore } from "../wasm/index.ts";
import { CelldialError, type ErrorCode } from "./errors.ts";

export interface Progress {
  step: string;
  /** Of the current step, from 0 to 1. */
  fraction: number;
}

export interface EngineOptions {
  /** By default one for each core, up to eight. A page without cross-origin isolation always gets one. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
  /** Asked many times a second while a step runs. */
  shouldCancel?: () => boolean;
  /** In megabytes. A step that is expected to need more is refused before it starts. By default all that there is. */
  memory?: number;
}

const MOST_DEFAULT_THREADS = 8;
const MOST_THREADS = 64;
// WebAssembly can address 4,295 MB, but not in one piece.
const MOST_MEGABYTES = 3800;

/** An object in the core's memory. */
export interface Handle {
  delete(): void;
}

/** Runs `work` on a handle and then frees it. */
export function consuming<Held extends Handle, Result>(handle: Held, work: (handle: Held) => Result): Result {
  try {
    return work(handle);
  } finally {
    handle.delete();
  }
}

/** One running core, with its threads, its progress and the clock of its steps. */
export class Engine {
  readonly job: Job;
  readonly memoryLimit: number;
  private currentStep = "";
  private whole?: Progress;
  private seconds: Record<string, number> = {};

  private constructor(
    readonly core: Core,
    readonly threads: number,
    { onProgress, shouldCancel, memory = MOST_MEGABYTES }: EngineOptions,
  ) {
    this.memoryLimit = Math.min(memory, MOST_MEGABYTES) * 1e6;
    this.job = new core.Job(threads, (fraction) => {
      onProgress?.(this.whole ?? { step: this.currentStep, fraction });
      return !shouldCancel?.();
    });
  }

  static async start(options: EngineOptions): Promise<Engine> {
    const cores = globalThis.navigator?.hardwareConcurrency ?? process.getBuiltinModule("os").availableParallelism();
    const wanted = options.threads ?? Math.min(cores, MOST_DEFAULT_THREADS);
    if (!Number.isInteger(wanted) || wanted < 1 || wanted > MOST_THREADS) {
      throw new CelldialError("bad-option", `The number of threads must be from 1 to ${MOST_THREADS}.`, {
        remedy: { option: "threads" },
      });
    }
    const threads = globalThis.crossOriginIsolated === false ? 1 : wanted;
    return new Engine(await loadCore(threads - 1), threads, options);
  }

  /** Runs one named, timed step. */
  step<Result>(name: string, work: () => Result): Result {
    const finish = this.begin(name);
    try {
      this.job.report(0);
      return work();
    } catch (error) {
      throw this.translate(error);
    } finally {
      finish();
    }
  }

  /** Runs many small steps, whose progress is told as that of one larger task. */
  asPartOf<Result>(step: string, fraction: number, work: () => Result): Result {
    this.whole = { step, fraction };
    try {
      return work();
    } finally {
      this.whole = undefined;
    }
  }

  /** Names the step in progress, and returns the function that stops its clock. */
  begin(name: string): () => void {
    const started = performance.now();
    this.currentStep = name;
    return () => {
      this.seconds[name] = (this.seconds[name] ?? 0) + (performance.now() - started) / 1000;
    };
  }

  /** The seconds that each step has taken since the last call. */
  takeSeconds(): Record<string, number> {
    const { seconds } = this;
    this.seconds = {};
    return seconds;
  }

  /** Turns what the core throws into an `Error`, and tells a fault which file it arose in. */
  translate(error: unknown, file?: string): unknown {
    if (error instanceof CelldialError) {
      return error.file ? error : new CelldialError(error.code, error.reason, { ...error, file });
    }
    if (error instanceof Error) return error;
    const [type, message] = this.core.getExceptionMessage(error);
    this.core.decrementExceptionRefcount(error);
    if (type === "std::bad_alloc") {
      return new CelldialError(
        "too-large",
        "This needs more than the 4 GB of memory available. Use fewer genes or cells.",
      );
    }
    const [, code, line, reason] = /^([a-z-]+)\|(\d+)\|(.*)$/s.exec(message) ?? [];
    if (!code) return new Error(`${type}: ${message}`);
    const remedy = code === "missing-values" ? { option: "missing", choices: ["zero"] } : undefined;
    const place = code === "cancelled" ? {} : { file, line: Number(line) || undefined };
    return new CelldialError(code as ErrorCode, reason, { ...place, remedy });
  }

  stop(): void {
    this.job.delete();
    this.core.PThread.terminateAllThreads();
  }
}
