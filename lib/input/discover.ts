import { shareWhere } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { quoteSome } from "../text.ts";
import { readDelimited } from "./delimited.ts";
import { inFile } from "./feed.ts";
import { baseName, type InputFile, plainName } from "./file.ts";
import type { Grid } from "./grid.ts";
import { readMatrixMarket } from "./matrix-market.ts";
import { readHead } from "./records.ts";
import { findLayout, type Layout } from "./table-layout.ts";
import { describesCells } from "./vocabulary.ts";

/** One matrix among the files, not yet read. */
export interface Source {
  path: string;
  read(): Promise<Grid>;
}

export interface Discovery {
  sources: Source[];
  /** Tables that may annotate the cells. */
  sideFiles: InputFile[];
  ignored: InputFile[];
}

const TABLE = /\.(csv|tsv|txt|tab|dat)$/;
const GENE_LIST = /(features?|genes?)([._]?names)?\.(tsv|txt|csv)$|\.mtx_rows$/;
const CELL_LIST = /(barcodes?|cell_metadata)\.(tsv|txt|csv)$|\.mtx_cols$/;
const METADATA_NAME = /meta|annot|pheno|coldata|label|(^|[^a-z])(cells|obs|samples|design|time)\.[a-z]+$/;

const folderOf = (file: InputFile): string => file.name.slice(0, file.name.lastIndexOf("/") + 1);

/** The list that goes with a matrix: in its folder, and with the longest prefix that the matrix's name shares. */
function companion(matrix: InputFile, files: InputFile[], pattern: RegExp): InputFile | undefined {
  const prefixOf = (file: InputFile): string =>
    plainName(file)
      .replace(pattern, "")
      .replace(/[._-]$/, "");
  const candidates = files.filter((file) => folderOf(file) === folderOf(matrix) && pattern.test(plainName(file)));
  const sharing = candidates.filter((file) => plainName(matrix).startsWith(prefixOf(file)));
  sharing.sort((a, b) => prefixOf(b).length - prefixOf(a).length);
  const alone =
    files.filter((file) => folderOf(file) === folderOf(matrix) && plainName(file).endsWith(".mtx")).length === 1;
  return sharing[0] ?? (alone && candidates.length === 1 ? candidates[0] : undefined);
}

function tripletSources(engine: Engine, files: InputFile[], used: Set<InputFile>): Source[] {
  return files
    .filter((file) => plainName(file).endsWith(".mtx"))
    .map((matrix) => {
      const genes = companion(matrix, files, GENE_LIST);
      const cells = companion(matrix, files, CELL_LIST);
      if (!genes || !cells) {
        const absent = [!genes && "features.tsv (or genes.tsv)", !cells && "barcodes.tsv"]
          .filter(Boolean)
          .join(" and ");
        throw new CelldialError(
          "unsupported-input",
          `A Matrix Market file needs ${absent} beside it. Give the whole folder.`,
          { file: matrix.name },
        );
      }
      for (const file of [matrix, genes, cells]) used.add(file);
      return { path: matrix.name, read: () => readMatrixMarket(engine, { matrix, genes, cells }) };
    });
}

interface Table {
  file: InputFile;
  layout: Layout;
}

const valueColumns = ({ layout }: Table): number => layout.columnCount - layout.textColumns.length;

function looksLikeMetadata(table: Table): boolean {
  const annotations = (table.layout.header ?? []).slice(1).filter(describesCells).length;
  const narrow = valueColumns(table) <= 30;
  return valueColumns(table) === 0 || (narrow && (annotations > 0 || METADATA_NAME.test(plainName(table.file))));
}

/** Whether two tables have the same names along one side, as samples of one experiment do. */
function areAlike(a: Table, b: Table): boolean {
  const rowNames = ({ layout }: Table): string[] => layout.body.map(({ fields }) => fields[0]);
  const overlap = (names: string[] = [], others: string[] = []): boolean => {
    const known = new Set(others);
    return shareWhere(names, (name) => known.has(name)) > 0.5;
  };
  return (
    overlap(a.layout.header?.slice(1), b.layout.header) ||
    overlap(rowNames(a), rowNames(b)) ||
    (valueColumns(a) > 30 && a.layout.header !== undefined)
  );
}

async function matrixTables(engine: Engine, files: InputFile[], settings: InputSettings): Promise<Table[]> {
  const tables: Table[] = [];
  for (const file of files)
    tables.push({
      file,
      layout: await inFile(engine, file, async () => findLayout(await readHead(engine, file), settings)),
    });
  const candidates = tables.filter((table) => !looksLikeMetadata(table));
  const largest = (candidates.length > 0 ? candidates : tables).reduce((best, next) =>
    next.file.size > best.file.size ? next : best,
  );
  return candidates.length > 0
    ? candidates.filter((table) => table === largest || areAlike(table, largest))
    : [largest];
}

function namedFile(files: InputFile[], name: string | undefined): InputFile | undefined {
  if (name === undefined) return undefined;
  const file = files.find((file) => file.name === name) ?? files.find((file) => baseName(file) === name);
  if (file) return file;
  throw new CelldialError("bad-option", `${quoteSome([name])} is not among the files.`, {
    remedy: { option: "metadata" },
  });
}

/** Sorts files into matrices and the tables that describe them. */
export async function discover(engine: Engine, given: InputFile[], settings: InputSettings): Promise<Discovery> {
  const metadata = namedFile(given, settings.metadata);
  const files = given.filter(
    (file) => file.name !== metadata?.name && !/(^|\/)(\.[^/.]|__MACOSX|~\$)[^/]*$/.test(file.name),
  );
  const used = new Set<InputFile>();
  const sources = tripletSources(engine, files, used);
  const isTable = (file: InputFile): boolean =>
    !used.has(file) && (TABLE.test(plainName(file)) || files.length === 1) && !/^readme/.test(plainName(file));
  if (sources.length === 0 && files.some(isTable)) {
    for (const { file, layout } of await matrixTables(engine, files.filter(isTable), settings)) {
      used.add(file);
      sources.push({
        path: file.name,
        read: () => inFile(engine, file, () => readDelimited(engine, file, layout, settings)),
      });
    }
  }
  if (sources.length === 0) {
    const found = files.length > 0 ? `among ${quoteSome(files.map(baseName))}` : "because no files were given";
    throw new CelldialError(
      "unsupported-input",
      `No expression matrix was found ${found}. celldial reads CSV and TSV tables and Matrix Market folders.`,
    );
  }
  const sideFiles = metadata ? [metadata] : files.filter(isTable);
  return { sources, sideFiles, ignored: files.filter((file) => !used.has(file) && !sideFiles.includes(file)) };
}
