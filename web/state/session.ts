import { computed, signal } from "@preact/signals";
import type { DataOverview } from "../../lib/input/overview.ts";
import type { DataSource, FileRecord } from "../../lib/saved/project.ts";
import type { Run } from "../../lib/steps/recipe.ts";
import type { PickedFile } from "../worker/worker.ts";

export interface Data extends DataSource {
  /** The same for as long as the matrix is. */
  id: string;
  name: string;
  credit?: string;
  /** Empty for a simulation, and for a project that came without them. */
  files: PickedFile[];
  /** Known once a project has been saved or opened. */
  records?: FileRecord[];
  overview: DataOverview;
}

export interface PageRun extends Run {
  number: number;
  seconds?: number;
}

/** One data set with its runs, oldest first. */
export interface Session {
  data: Data;
  runs: PageRun[];
  /** The runs as they were when last saved, or as they came. */
  savedRuns?: PageRun[];
  /** Whether the user has agreed to its being stored in this browser. */
  kept?: boolean;
}

/** The current one first. Earlier ones stay, so that opening other files loses nothing. */
export const sessions = signal<Session[]>([]);
export const session = computed<Session | undefined>(() => sessions.value[0]);
export const data = computed(() => session.value?.data);
export const runs = computed(() => session.value?.runs ?? []);

export const tab = signal<"data" | "results" | "save">("data");

export const VIEWS = ["Fit", "Genes", "Programmes", "Embedding", "Groups", "Robustness"] as const;
export type ViewName = (typeof VIEWS)[number];

export const view = signal<ViewName>("Fit");

export const lacksFiles = ({ files, simulation }: Data): boolean => files.length === 0 && !simulation;

export const isUnsaved = ({ runs, savedRuns, data }: Session): boolean =>
  runs.length > 0 && runs !== savedRuns && !data.simulation;

/** Puts a session first. Those with nothing to lose make way. */
export function bringForward(next: Session): void {
  if (!(next.data.simulation && data.value?.simulation)) view.value = "Fit";
  const others = sessions.value.filter(
    ({ data, runs }) => data.id !== next.data.id && runs.length > 0 && !data.simulation,
  );
  sessions.value = [next, ...others];
}

export function updateSession(id: string, change: (session: Session) => Partial<Session>): void {
  sessions.value = sessions.value.map((own) => (own.data.id === id ? { ...own, ...change(own) } : own));
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
