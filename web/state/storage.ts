import { effect, signal } from "@preact/signals";
import { clear, createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { CelldialError } from "../../lib/errors.ts";
import type { PickedFile } from "../worker/worker.ts";
import { coalesced } from "./coalesce.ts";
import { attempt, problem } from "./problem.ts";
import { filesRead, projectBlob, sessionFrom } from "./project.ts";
import { resume } from "./results.ts";
import { isUnsaved, type Session, session, sessions, updateSession } from "./session.ts";

/** An analysis in the browser's storage: a project file, with the data under a key of their own. */
export interface KeptWork {
  id: string;
  name: string;
  date: Date;
  project: Blob;
}

const NAME = `celldial work ${new URL(".", location.href).pathname}`;
const store = createStore(NAME, "work");
const filesKey = (id: string): string => `files ${id}`;

export const keptWork = signal<KeptWork[]>([]);

async function list(): Promise<void> {
  const ids = (await keys<string>(store)).filter((key) => !key.startsWith(filesKey("")));
  keptWork.value = (await getMany<KeptWork>(ids, store))
    .filter((work) => work !== undefined)
    .sort((a, b) => +b.date - +a.date);
}

const isKept = (id: string): boolean => sessions.value.some(({ data, kept }) => data.id === id && kept);

async function write(own: Session): Promise<void> {
  const { id, name } = own.data;
  const project = await projectBlob(own, false);
  // A picked file is only a pointer to the disk, and would go stale when the file moves.
  const copies = async (): Promise<PickedFile[]> =>
    Promise.all(
      filesRead(own.data).map(async ({ blob, name }) => ({ name, blob: await new Response(blob.stream()).blob() })),
    );
  const held = await get<PickedFile[]>(filesKey(id), store);
  const entries: [string, unknown][] = held?.length ? [] : [[filesKey(id), await copies()]];
  if (!isKept(id)) return;
  await setMany([...entries, [id, { id, name, date: new Date(), project }]], store);
  updateSession(id, () => ({ savedRuns: own.runs }));
  await list();
}

const isDue = ({ kept, runs, savedRuns }: Session): boolean => Boolean(kept) && runs.length > 0 && runs !== savedRuns;

const writeAllDue = coalesced<void>(async () => {
  for (const own of sessions.value.filter(isDue)) {
    await write(own).catch(({ message }) => {
      updateSession(own.data.id, () => ({ kept: false }));
      problem.value = {
        error: new CelldialError(
          "unreadable-file",
          `The browser did not keep this work: ${message} Save a project file instead.`,
        ),
      };
    });
  }
});

export function keepInBrowser(id: string): void {
  updateSession(id, () => ({ kept: true, savedRuns: undefined }));
}

/** Takes one analysis out of the browser's storage, or all of them. */
export function forget(id?: string): Promise<boolean> {
  return attempt(async () => {
    for (const { data, kept } of sessions.value)
      if (kept && (id ?? data.id) === data.id) updateSession(data.id, () => ({ kept: false, savedRuns: undefined }));
    await (id ? delMany([id, filesKey(id)], store) : clear(store));
    await list();
  });
}

export function reopen({ id, name, project }: KeptWork): Promise<boolean> {
  return attempt(async () => {
    const open = sessions.value.find(({ data }) => data.id === id);
    if (open) return resume(open);
    const restored = await sessionFrom({ blob: project, name }, id);
    resume({ ...restored, data: { ...restored.data, files: (await get(filesKey(id), store)) ?? [] }, kept: true });
  });
}

/** Guards against losing work from now on, and tells whether this tab had kept work open before a reload. */
export async function startKeeping(): Promise<boolean> {
  const before: string | undefined = history.state?.kept;
  addEventListener("beforeunload", (event) => {
    if (sessions.value.some(isUnsaved)) event.preventDefault();
  });
  effect(() => {
    if (sessions.value.some(isDue)) writeAllDue();
    const kept = session.value?.kept ? session.value.data.id : undefined;
    if (session.value && kept !== history.state?.kept) history.replaceState({ kept }, "");
  });
  // A browser may refuse storage altogether, and then holds no work.
  await list().catch(() => {});
  const work = keptWork.value.find(({ id }) => id === before);
  return work ? reopen(work) : false;
}
