import type { Presentation } from "../output/presentation.ts";
import type { Table } from "../output/table.ts";
import { counted, grouped } from "../text.ts";
import type { GroupFits } from "./groups.ts";
import { presentFitComparison } from "./present-comparison.tsx";

const groupTable = ({ groups }: GroupFits): Table => ({
  group: groups.map(({ name }) => name),
  cells: groups.map(({ cells }) => cells),
  labels: groups.map(({ result }) => result?.levels.length),
  genes_selected: groups.map(({ result }) => result?.genesSelected),
  held_out_kendall_tau: groups.map(({ result }) => result?.heldOut.kendallTau),
  order_check: groups.map(({ result }) => result?.orderCheck.verdict ?? "not fitted"),
});

export function presentGroups(fits: GroupFits): Presentation {
  const { groups, options } = fits;
  const compared = fits.comparison && presentFitComparison(fits.comparison);
  const fitted = groups.filter(({ result }) => result);
  const supported = fitted.filter(({ result }) => result?.orderCheck.verdict === "supported");
  return {
    title: `Fits for each ${options.by}`,
    findings: [
      {
        tone: fitted.length < groups.length ? "caution" : "neutral",
        headline: `${grouped(fitted.length)} of ${counted(groups.length, "group")} fitted.`,
        detail: `The data support the order in ${grouped(supported.length)} of them. Each has its own genes and its own scale of pseudotime.`,
      },
      ...(compared?.findings ?? []),
    ],
    notes: groups.flatMap(({ name, failure }) => (failure ? [`${name} was not fitted. ${failure.message}`] : [])),
    figures: compared?.figures ?? [],
    tables: { "groups.csv": () => groupTable(fits), ...compared?.tables },
    excerpts: { "groups.csv": () => groupTable(fits) },
    summary: { options, fitted: fitted.map(({ name }) => name), ...compared?.summary },
  };
}
