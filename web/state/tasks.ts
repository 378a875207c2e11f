import { signal } from "@preact/signals";
import type { Progress } from "../../lib/engine.ts";
import { type Backend, Connection } from "../worker/connection.ts";

type Work<Result> = (backend: Backend) => Promise<Result>;

/** What the engine is doing, while it does something long. */
export const progress = signal<Progress | undefined>();

const threads = Number(new URLSearchParams(location.search).get("threads")) || undefined;

const connect = (): Connection =>
  new Connection(threads, (update) => {
    if (progress.value) progress.value = update;
  });

let connection = connect();
let holdsData = true;
let reload: Work<unknown> | undefined;
let queue: Promise<unknown> = Promise.resolve();

function enqueue<Result>(work: Work<Result>, step: string | undefined): Promise<Result> {
  const turn = queue.then(async () => {
    if (step) progress.value = { step, fraction: 0 };
    if (connection.ended) [connection, holdsData] = [connect(), false];
    try {
      return await connection.call(work);
    } finally {
      progress.value = undefined;
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

/** Asks the engine about the loaded data, after all earlier calls. With a `step`, progress shows and it can be cancelled. */
export function ask<Result>(work: Work<Result>, step?: string): Promise<Result> {
  return enqueue(async (backend) => {
    if (!holdsData) await reload?.(backend);
    holdsData = true;
    return work(backend);
  }, step);
}

/** Runs work that replaces the engine's data, and remembers it so that a new worker can get them back. */
export function replaceData<Result>(load: Work<Result>, step: string): Promise<Result> {
  return enqueue(async (backend) => {
    const result = await load(backend);
    [reload, holdsData] = [load, true];
    return result;
  }, step);
}

export const cancel = (): void => connection.cancel();
