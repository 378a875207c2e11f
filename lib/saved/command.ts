import { flagWords, shellWord } from "../options/command.ts";
import { inputSchema, STEP_NAMES, STEP_SCHEMAS, simulationSchema } from "../options/schemas.ts";
import { METHOD_SCHEMAS, type Recipe } from "../steps/recipe.ts";
import { type DataSource, PROJECT_EXTENSION } from "./project.ts";

const line = (...words: string[]): string => ["celldial", ...words].map(shellWord).join(" ");
const path = (name: string): string => (name[0] === "-" ? `./${name}` : name);

export const projectFileName = (name: string): string =>
  `${
    name
      .replace(/(\.\w{1,5})+$/, "")
      .replace(/[^\p{L}\p{N}_]+/gu, "-")
      .replace(/^-|-$/g, "") || "project"
  }${PROJECT_EXTENSION}`;

/** The command line that makes a run again, for a POSIX shell in the folder of its files. */
export function commandFor(
  { name, files, input, simulation, annotations }: DataSource & { name: string; files: { name: string }[] },
  { method, options, steps = {} }: Recipe,
): string {
  const out = ["--out", "results"];
  const asked = STEP_NAMES.filter((step) => steps[step]);
  const geneSets = steps.enrichment?.geneSets;
  const flags = [
    ...flagWords(METHOD_SCHEMAS[method], options),
    ...(asked.length > 0 ? ["--also", asked.join(",")] : []),
    ...asked.flatMap((step) => flagWords(STEP_SCHEMAS[step], steps[step] ?? {})),
    ...(geneSets ? ["--gene-sets", path(geneSets.source)] : []),
  ];
  if (method === "compare-genes") return line(method, ...flags, ...out);
  // No flag can spell out a selection of cells or a reference.
  if (simulation?.reference || annotations.some((column) => flags.some((word) => word.includes(column.name))))
    return line("run", projectFileName(name), ...out);
  const model = method === "project" ? ["model.json"] : [];
  if (simulation) {
    const simulate = line("simulate", ...flagWords(simulationSchema, simulation), "--out", "simulation");
    return `${simulate} && ${line(method, ...model, "simulation", ...flags, ...out)}`;
  }
  const paths = new Set(files.map((file) => path(file.name.split("/")[0] || file.name)));
  return line(method, ...model, ...paths, ...flagWords(inputSchema, input), ...flags, ...out);
}
