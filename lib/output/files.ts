import { figureSvg } from "../figures/figure.tsx";
import type { GroupFits } from "../groups/groups.ts";
import { isFit } from "../steps/fit.ts";
import type { Steps } from "../steps/follow-up.ts";
import { presentSteps } from "../steps/present.ts";
import { methodsOf } from "./methods-text.ts";
import { reportHtml } from "./report.tsx";
import { present, type Result } from "./result.ts";
import { toCsv } from "./table.ts";

export interface OutputFile {
  name: string;
  /** Made on demand; in pieces when it is large. */
  content(): string | Iterable<string | Uint8Array> | ReadableStream<Uint8Array>;
}

export interface OutputOptions {
  figures?: boolean;
  /** What `Analysis.followUp` gave for this result. */
  steps?: Steps;
}

/** Each group's own files, in a folder named by its rank and the harmless characters of its name. */
function groupFiles({ groups }: GroupFits, figures: boolean): OutputFile[] {
  return groups.flatMap(({ name, result }, index) => {
    const folder = `groups/${index + 1}-${name.replace(/[^\p{L}\p{N}_+-]+/gu, "_").slice(0, 60)}`;
    return result ? outputFiles(result, { figures }).map((file) => ({ ...file, name: `${folder}/${file.name}` })) : [];
  });
}

/** The files that the command line writes and the page offers. */
export function outputFiles(result: Result, { figures = true, steps }: OutputOptions = {}): OutputFile[] {
  const main = present(result);
  const followed = steps && isFit(result) ? presentSteps(steps, result) : [];
  const sections = [main, ...followed.map(([, presentation]) => presentation)];
  const stepSummaries = followed.map(([name, { summary }]) => [name, { ...summary, seconds: steps?.seconds[name] }]);
  const summary = { ...main.summary, steps: followed.length > 0 ? Object.fromEntries(stepSummaries) : undefined };
  const files: OutputFile[] = [
    ...sections
      .flatMap(({ tables }) => Object.entries(tables))
      .map(([name, table]) => ({ name, content: () => toCsv(table()) })),
    { name: "summary.json", content: () => `${JSON.stringify(summary, null, 2)}\n` },
    ...(main.model ? [{ name: "model.json", content: () => `${JSON.stringify(main.model)}\n` }] : []),
    ...(steps?.groups ? groupFiles(steps.groups, figures) : []),
  ];
  if (!figures) return files;
  return [
    ...files,
    { name: "report.html", content: () => reportHtml(sections, methodsOf(result, steps), summary) },
    ...sections
      .flatMap((section) => section.figures)
      .map((figure) => ({ name: `figures/${figure.id}.svg`, content: () => figureSvg(figure) })),
  ];
}
