import { CelldialError } from "../errors.ts";
import { folderOf, type InputFile, plainName } from "./file.ts";
import type { Triplet } from "./matrix-market.ts";

const GENE_LIST = /(all_)?(features?|genes?)([._]?names)?\.(tsv|txt|csv)$|\.mtx_rows$/;
const CELL_LIST = /(barcodes?|cell_metadata)\.(tsv|txt|csv)$|\.mtx_cols$/;

export const isMatrixMarket = (file: InputFile): boolean => plainName(file).endsWith(".mtx");

/** The list that goes with a matrix: in its folder, and with the longest prefix that the matrix's name shares. */
function companion(matrix: InputFile, beside: InputFile[], pattern: RegExp): InputFile | undefined {
  const prefixOf = (file: InputFile): string =>
    plainName(file)
      .replace(pattern, "")
      .replace(/[._-]$/, "");
  const candidates = beside.filter((file) => pattern.test(plainName(file)));
  const sharing = candidates.filter((file) => plainName(matrix).startsWith(prefixOf(file)));
  sharing.sort((a, b) => prefixOf(b).length - prefixOf(a).length || a.name.length - b.name.length);
  return (
    sharing[0] ?? (candidates.length === 1 && beside.filter(isMatrixMarket).length === 1 ? candidates[0] : undefined)
  );
}

export function tripletOf(matrix: InputFile, files: InputFile[]): Triplet {
  const beside = files.filter((file) => folderOf(file) === folderOf(matrix));
  const genes = companion(matrix, beside, GENE_LIST);
  const cells = companion(matrix, beside, CELL_LIST) ?? companion(matrix, beside, /cells\.(tsv|txt)$/);
  if (genes && cells) return { matrix, genes, cells };
  const absent = [!genes && "features.tsv (or genes.tsv)", !cells && "barcodes.tsv"].filter(Boolean).join(" and ");
  throw new CelldialError(
    "unsupported-input",
    `A Matrix Market file needs ${absent} beside it. Give the whole folder.`,
    { file: matrix.name },
  );
}
