import { Analysis, fileFromBlob, type InputFile, outputFiles } from "celldial";

const fetched = async (name: string): Promise<InputFile> => fileFromBlob(await (await fetch(`/${name}`)).blob(), name);

const analysis = await Analysis.start({ threads: 2 });
const { cells: hdf5Cells } = await analysis.load([await fetched("small.h5ad")]);
await analysis.load([await fetched("guo/expression.csv.gz"), await fetched("guo/cells.csv")]);
const table = outputFiles(analysis.ordinal({ time: "stage" })).find(({ name }) => name === "cells.csv");
postMessage({ threads: analysis.threads, hdf5Cells, table: table?.content() });
analysis.dispose();
