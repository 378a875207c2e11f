import { signal } from "@preact/signals";
import type { Progress } from "../../lib/engine.ts";
import { CelldialError } from "../../lib/errors.ts";
import { baseName } from "../../lib/input/file.ts";
import { quoteSome } from "../../lib/text.ts";
import { type Backend, Connection } from "../worker/connection.ts";
import { type Data, data, lacksFiles, newId } from "./session.ts";

type Work<Result> = (backend: Backend) => Promise<Result>;

/** What the engine is doing, while it does something long. */
export const progress = signal<Progress | undefined>();

const fromAddress = (name: string): number | undefined =>
  Number(new URLSearchParams(location.search).get(name)) || undefined;

const connect = (): Connection =>
  new Connection({ threads: fromAddress("threads"), memory: fromAddress("memory") }, (update) => {
    if (progress.value) progress.value = update;
  });

let connection = connect();
let heldId: string | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs work in the worker, after all earlier work. With a `step`, progress shows and it can be cancelled. */
export function enqueue<Result>(work: Work<Result>, step?: string): Promise<Result> {
  const turn = queue.then(async () => {
    if (step) progress.value = { step, fraction: 0 };
    if (connection.ended) [connection, heldId] = [connect(), undefined];
    try {
      return await connection.call(work);
    } finally {
      progress.value = undefined;
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

export const missingFiles = ({ records = [] }: Data): string =>
  `This project was saved without its data. To compute anything new, drop ${quoteSome(records.map(baseName))} on the page.`;

async function hold({ service }: Backend, wanted: Omit<Data, "overview">): Promise<Data["overview"]> {
  const { input, simulation, annotations, files } = wanted;
  const overview = await service.load({ input, simulation, annotations }, files);
  heldId = wanted.id;
  return overview;
}

/** Asks about a data set, which is read again first if the engine has since held another or been restarted. */
export function ask<Result>(work: Work<Result>, step?: string, about = data.peek()): Promise<Result> {
  return enqueue(async (backend) => {
    if (about && lacksFiles(about)) throw new CelldialError("bad-project", missingFiles(about));
    if (about && about.id !== heldId) {
      progress.value = { step: "reading", fraction: 0 };
      await hold(backend, about);
    }
    return work(backend);
  }, step);
}

/** Reads or simulates a new data set. */
export async function acquire(source: Omit<Data, "id" | "overview">): Promise<Data> {
  const wanted = { ...source, id: newId(), records: undefined };
  return {
    ...wanted,
    overview: await enqueue((backend) => hold(backend, wanted), source.simulation ? "simulation" : "reading"),
  };
}

export const cancel = (): void => connection.cancel();
