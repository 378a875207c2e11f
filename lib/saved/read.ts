import { parse } from "devalue";
import { CelldialError } from "../errors.ts";
import { firstBytes } from "../input/bytes.ts";
import { baseName, type InputFile } from "../input/file.ts";
import { zipMembers } from "../input/zip.ts";
import { outputFiles } from "../output/files.ts";
import {
  dataMember,
  MANIFEST_MEMBER,
  manifestSchema,
  PROJECT_FORMAT,
  PROJECT_FORMAT_VERSION,
  type Project,
  RESULTS_MEMBER,
} from "./project.ts";

export interface OpenedProject {
  project: Project;
  /** The data, if it was saved with them. */
  data?: InputFile[];
}

const refusal = (file: InputFile, reason: string): CelldialError =>
  new CelldialError("bad-project", reason, { file: baseName(file) });

async function textOf(member: InputFile | undefined): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of member?.chunks() ?? []) text += decoder.decode(chunk, { stream: true });
  return text;
}

async function open(file: InputFile): Promise<OpenedProject> {
  const notOne = refusal(file, "This is not a celldial project.");
  if (String.fromCharCode(...(await firstBytes(file)).subarray(0, 2)) !== "PK") throw notOne;
  const members = new Map<string, InputFile>();
  for await (const member of zipMembers(file)) members.set(member.name.slice(file.name.length + 1), member);
  const found = JSON.parse((await textOf(members.get(MANIFEST_MEMBER))) || "{}");
  if (found.format !== PROJECT_FORMAT) throw notOne;
  if (found.formatVersion > PROJECT_FORMAT_VERSION)
    throw refusal(file, "The project was saved by a newer celldial. Update celldial to open it.");

  const { name, files, input, simulation, annotations, recipes } = manifestSchema.parse(found);
  const { overview, runs } = parse(await textOf(members.get(RESULTS_MEMBER))) as Pick<Project, "overview" | "runs">;
  // Results that cannot be shown are better refused here than on the screen.
  for (const [index] of recipes.entries()) outputFiles(runs[index].result, { steps: runs[index].steps });
  const data = files.flatMap(({ name }, index) => {
    const member = members.get(dataMember(index));
    return member ? [{ ...member, name }] : [];
  });
  const source = { name, files, input, simulation, annotations };
  return {
    project: { ...source, overview, runs: recipes.map((recipe, index) => ({ ...runs[index], recipe })) } as Project,
    data: data.length === files.length ? data : undefined,
  };
}

export async function readProject(file: InputFile): Promise<OpenedProject> {
  try {
    return await open(file);
  } catch (error) {
    if (error instanceof CelldialError && error.code !== "malformed-file") throw error;
    throw refusal(file, "The project file is damaged or cut short. Copy or save it again.");
  }
}
