import type { HeldOutScores } from "../pipeline/held-out.ts";
import type { CourseResult } from "../pipeline/results.ts";
import { counted, grouped, percent, significant } from "../text.ts";

/** One answer in plain words. */
export interface Finding {
  tone: "good" | "caution" | "neutral";
  headline: string;
  detail: string;
}

export function orderFinding({ orderCheck, bySample, levels }: CourseResult): Finding {
  const { verdict, p, rank, orders, cellsPerGroup, groupsLeftOut } = orderCheck;
  const group = bySample ? "sample" : "label";
  const leftOut = groupsLeftOut > 0 ? `; ${counted(groupsLeftOut, `tiny ${group}`)} left out` : "";
  const basis = `${counted(cellsPerGroup, "cell")} from each ${group}${leftOut}`;
  const evidence = `p = ${significant(p, 2)}; ${basis}`;
  if (verdict === "not-applicable") {
    return {
      tone: "caution",
      headline: "The order check does not apply.",
      detail:
        "These labels were made from the expression, so the fit can only give back the order that you chose. Neither its accuracy nor its genes are evidence of a course in time.",
    };
  }
  if (verdict === "supported") {
    return {
      tone: "good",
      headline: "The data support this order.",
      detail: `Neighbouring labels are more alike than they are in shuffled orders (${evidence}).`,
    };
  }
  if (verdict === "unsupported") {
    return {
      tone: "caution",
      headline: "These data cannot tell time from batch.",
      detail: `Shuffled orders of the labels are about as smooth as yours (${evidence}). There may still be a trend, but the fit would order cells along any order, so its accuracy is no evidence of one.${bySample ? "" : " Replicates would help."}`,
    };
  }
  const standing =
    levels.length > 2
      ? `Yours ranks ${Math.ceil(rank / 2)} of ${grouped(Math.ceil(orders / 2))} for smoothness, counting an order and its reverse as one (${basis}). `
      : "";
  return {
    tone: "caution",
    headline: "Too few labels to check the order.",
    detail: `${standing}The check needs five labels, or three with replicates. Without it, a batch difference looks just like time.`,
  };
}

export function accuracyFinding(
  { accuracy, nearAccuracy, chance, cells }: HeldOutScores,
  { bySample, levels }: CourseResult,
): Finding {
  const near = levels.length > 3 ? ` ${percent(nearAccuracy)} are within one label.` : "";
  return {
    tone: accuracy > chance + 2 * Math.sqrt((chance * (1 - chance)) / cells) ? "neutral" : "caution",
    headline: `${percent(accuracy)} of held-out cells get their own label.`,
    detail: `Always guessing the commonest label would get ${percent(chance)}.${near} Each of ${grouped(cells)} cells was placed by a fit that never saw ${bySample ? "its sample's labels" : "its label"}.`,
  };
}
