import { CelldialError } from "../../lib/errors.ts";
import { quote } from "../../lib/text.ts";
import type { PickedFile } from "../worker/worker.ts";
import { load } from "./data.ts";
import { needsLabels } from "./methods.ts";
import { attempt } from "./problem.ts";
import { fit } from "./results.ts";
import { data, updateSession } from "./session.ts";
import { method } from "./settings.ts";

export const EXAMPLES = [
  {
    id: "guo",
    name: "Mouse embryos",
    about: "428 cells from the 2- to the 64-cell stage, 48 genes by qPCR",
    credit: "Guo et al. 2010",
  },
  {
    id: "myoblasts",
    name: "Human myoblasts",
    about: "271 cells over 72 hours of differentiation, 2,500 genes by RNA-seq",
    credit: "Trapnell et al. 2014",
  },
];

async function fetchFile(id: string, name: string): Promise<PickedFile> {
  const response = await fetch(`examples/${id}/${name}`).catch(() => undefined);
  if (!response?.ok)
    throw new CelldialError("unreadable-file", "The example could not be fetched. Check your connection.");
  return { blob: await response.blob(), name };
}

export function openExample(id: string): Promise<boolean> {
  return attempt(async () => {
    const example = EXAMPLES.find((example) => example.id === id);
    if (!example) throw new CelldialError("bad-option", `There is no example ${quote(id)}.`);
    const files = await Promise.all(["expression.csv.gz", "cells.csv"].map((name) => fetchFile(id, name)));
    if (!(await load({ name: example.name, credit: example.credit, files, input: {} }))) return;
    if (!needsLabels(method.value)) method.value = "ordinal";
    await fit();
    // One click brings this much back, so leaving the page loses nothing yet.
    if (data.value) updateSession(data.value.id, ({ runs }) => ({ savedRuns: runs }));
  });
}
