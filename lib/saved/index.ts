import type { InputFile } from "../input/file.ts";
import type { Project } from "./project.ts";
import type { OpenedProject } from "./read.ts";

// The code for archives is fetched only when a project is saved or opened.

/** Checks a project file and reads all but its data, which stay in it until they are loaded. */
export const readProject = async (file: InputFile): Promise<OpenedProject> =>
  (await import("./read.ts")).readProject(file);

/** The bytes of a project file, in pieces. It holds the data too if they are given, in the order of `project.files`. */
export const projectBytes = async (project: Project, data?: InputFile[]): Promise<ReadableStream<Uint8Array>> =>
  (await import("./write.ts")).projectBytes(project, data);
