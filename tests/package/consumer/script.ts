import { Analysis, type OrdinalOptions, type OrdinalResult, openFiles, outputFiles, writeFiles } from "celldial/node";

// @ts-expect-error The options are typed, so this fails to compile only while the typings hold.
export const wrong: OrdinalOptions = { time: "stage", likelihood: "none" };

const analysis = await Analysis.start({ threads: 2 });
try {
  await analysis.load(await openFiles("public/guo"));
  const result: OrdinalResult = analysis.ordinal({ time: "stage" });
  // @ts-expect-error So are the parts of a result that come from the core.
  result.orderCheck.p satisfies string;
  await writeFiles("by-import", outputFiles(result, { figures: false }));
} finally {
  analysis.dispose();
}
