import type { FileRecord, Project } from "../../lib/saved/project.ts";
import type { PickedFile } from "../worker/worker.ts";
import { attempt } from "./problem.ts";
import { resume } from "./results.ts";
import { type Data, newId, type Session, updateSession } from "./session.ts";
import { geneSets } from "./steps.ts";
import { enqueue } from "./tasks.ts";

/** The files that were really read. */
export const filesRead = ({ files, overview }: Data): PickedFile[] =>
  files.filter(({ name }) => !overview.unread.includes(name));

async function recordsOf(data: Data): Promise<FileRecord[]> {
  if (data.records) return data.records;
  const records = await enqueue(({ service }) => service.recordFiles(filesRead(data)), "checking files");
  updateSession(data.id, (own) => ({ data: { ...own.data, records } }));
  return records;
}

export async function projectBlob({ data, runs }: Session, withData: boolean, step?: string): Promise<Blob> {
  const { name, input, simulation, annotations, overview } = data;
  const project: Project = { name, files: await recordsOf(data), input, simulation, annotations, overview, runs };
  return enqueue(({ service }) => service.writeProject(project, withData ? filesRead(data) : []), step);
}

export async function sessionFrom(file: PickedFile, id = newId()): Promise<Session> {
  const { project, files } = await enqueue(({ service }) => service.readProject(file), "opening");
  const { runs: saved, files: records, ...source } = project;
  const runs = saved.map((run, index) => ({ ...run, number: index + 1 }));
  geneSets.value = runs.at(-1)?.recipe.steps?.enrichment?.geneSets;
  return { data: { ...source, id, files, records }, runs, savedRuns: runs };
}

/** Gives a project that was saved without its data the files that it was made from. */
export async function attachFiles({ id, records = [] }: Data, candidates: PickedFile[]): Promise<void> {
  const positions = await enqueue(({ service }) => service.findFiles(records, candidates), "checking files");
  const files = positions.map((position, index) => ({ ...candidates[position], name: records[index].name }));
  updateSession(id, ({ data }) => ({ data: { ...data, files } }));
}

export function openProject(file: PickedFile, others: PickedFile[]): Promise<boolean> {
  return attempt(async () => {
    const opened = await sessionFrom(file);
    resume(opened);
    if (others.length > 0 && opened.data.files.length === 0) await attachFiles(opened.data, others);
  });
}
