import { shareWhere } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { quote, quoteSome } from "../text.ts";
import { firstBytes } from "./bytes.ts";
import { readDelimited } from "./delimited.ts";
import { inFile } from "./feed.ts";
import { baseName, type InputFile, plainName } from "./file.ts";
import type { Grid } from "./grid.ts";
import { longColumns, readLongTable } from "./long-table.ts";
import { readMatrixMarket } from "./matrix-market.ts";
import { R_OBJECT, rObjectFault } from "./r-objects.ts";
import { readHead } from "./records.ts";
import { findLayout, type Layout } from "./table-layout.ts";
import { isMatrixMarket, tripletOf } from "./triplets.ts";
import { unpack } from "./unpack.ts";
import { oneForEachSample } from "./versions.ts";
import { describesCells, METADATA_NAME } from "./vocabulary.ts";

/** One matrix among the files, not yet read. */
type Source = () => Promise<Grid>;

export interface SideFile {
  file: InputFile;
  /** The option by which the user named it, if she did. */
  namedAs?: "metadata" | "sampleSheet";
}

export interface Discovery {
  sources: Source[];
  /** Tables that may annotate the cells, the named ones first. */
  sideFiles: SideFile[];
  ignored: InputFile[];
}

const TABLE = /\.(csv|tsv|txt|tab|dat|counts)$/;
const HDF5 = /(?<!molecule_info|probe_bc_matrix)\.(h5|hdf5|h5ad|loom)$/;
const BY_PRODUCT =
  /(^|\/)(readme[^/]*|metrics_summary\.csv|[^/]*\.summary)$|\/analysis\/(clustering|diffexp|pca|tsne|umap)\//i;

async function isHdf5(engine: Engine, file: InputFile, alone: boolean): Promise<boolean> {
  if (HDF5.test(plainName(file))) return true;
  return (
    alone &&
    !TABLE.test(plainName(file)) &&
    String.fromCharCode(...(await inFile(engine, file, () => firstBytes(file))).subarray(1, 4)) === "HDF"
  );
}

function binarySources(
  engine: Engine,
  matrices: InputFile[],
  files: InputFile[],
  settings: InputSettings,
  used: Set<InputFile>,
): Source[] {
  for (const matrix of matrices) used.add(matrix);
  return oneForEachSample(matrices, settings).map(({ file, layer }) => {
    const own = layer ? { ...settings, layer: undefined } : settings;
    const withLayer = (grid: Grid): Grid => ({ ...grid, layer: layer ?? grid.layer });
    if (!isMatrixMarket(file))
      return () =>
        inFile(engine, file, async () => (await import("./hdf5/read.ts")).readHdf5(engine, file, own)).then(withLayer);
    const triplet = tripletOf(file, files);
    used.add(triplet.genes).add(triplet.cells);
    return () => readMatrixMarket(engine, triplet, own).then(withLayer);
  });
}

interface Table {
  file: InputFile;
  layout: Layout;
}

const valueColumns = ({ layout }: Table): number => layout.columnCount - layout.textColumns.length;

function looksLikeMetadata(table: Table): boolean {
  if (longColumns(table.layout)) return false;
  const annotations = (table.layout.header ?? []).slice(1).filter(describesCells).length;
  const narrow = valueColumns(table) <= 30;
  return valueColumns(table) === 0 || (narrow && (annotations > 0 || METADATA_NAME.test(plainName(table.file))));
}

/** Whether two tables have the same names along one side, as samples of one experiment do. */
function areAlike(a: Table, b: Table): boolean {
  const rowNames = ({ layout }: Table): string[] =>
    layout.textColumns.includes(0) ? layout.body.map(({ fields }) => fields[0]) : [];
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

async function tableSources(
  engine: Engine,
  files: InputFile[],
  settings: InputSettings,
  used: Set<InputFile>,
): Promise<Source[]> {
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
  return (candidates.length > 0 ? candidates : [largest])
    .filter((table) => table === largest || areAlike(table, largest))
    .map(({ file, layout }) => {
      used.add(file);
      const long = longColumns(layout);
      return () =>
        inFile(engine, file, () =>
          long ? readLongTable(engine, file, layout, long, settings) : readDelimited(engine, file, layout, settings),
        );
    });
}

/** The file of that name, or the sheets of that workbook. */
function namedFiles(
  files: InputFile[],
  settings: InputSettings,
  namedAs: NonNullable<SideFile["namedAs"]>,
): SideFile[] {
  const name = settings[namedAs];
  if (name === undefined) return [];
  const exact = files.filter((file) => `${file.name}/`.startsWith(`${name}/`));
  const found = exact.length > 0 ? exact : files.filter((file) => `/${file.name}/`.includes(`/${name}/`));
  if (found.length === 0)
    throw new CelldialError("bad-option", `${quote(name)} is not among the files, or is empty.`, {
      remedy: { option: namedAs },
    });
  return found.map((file) => ({ file, namedAs }));
}

function nothingFound(files: InputFile[]): CelldialError {
  const found = files.length > 0 ? `among ${quoteSome(files.map(baseName))}` : "because no files were given";
  const formats =
    "tables (CSV, TSV, xlsx), Matrix Market folders, 10x HDF5, h5ad and loom, also inside gzip, zip and tar";
  return new CelldialError("unsupported-input", `No expression matrix was found ${found}. celldial reads ${formats}.`);
}

/** Sorts files into matrices and the tables that describe them. */
export async function discover(engine: Engine, given: InputFile[], settings: InputSettings): Promise<Discovery> {
  const all = await unpack(engine, given);
  const named = [...namedFiles(all, settings, "metadata"), ...namedFiles(all, settings, "sampleSheet")];
  const used = new Set(named.map(({ file }) => file));
  const files = all.filter((file) => !used.has(file) && (all.length === 1 || !BY_PRODUCT.test(file.name)));
  const alone = files.length === 1;
  const matrices: InputFile[] = [];
  for (const file of files) if (isMatrixMarket(file) || (await isHdf5(engine, file, alone))) matrices.push(file);
  const rObject = files.find((file) => R_OBJECT.test(plainName(file)));
  const tables = (): InputFile[] =>
    files.filter((file) => !used.has(file) && (TABLE.test(plainName(file)) || (alone && !rObject)));

  if (matrices.length === 0 && rObject && tables().every(({ size }) => size < rObject.size))
    throw rObjectFault(rObject);
  if (matrices.length === 0 && tables().length === 0) throw nothingFound(files);
  const sources =
    matrices.length > 0
      ? binarySources(engine, matrices, all, settings, used)
      : await tableSources(engine, tables(), settings, used);
  const isList = (file: InputFile): boolean =>
    matrices.length > 0 && /(barcodes|features|genes)(\.names)?\.\w+$/.test(plainName(file));
  const sideFiles = [
    ...named,
    ...tables()
      .filter((file) => !isList(file))
      .map((file) => ({ file })),
  ];
  return { sources, sideFiles, ignored: files.filter((file) => !used.has(file) && !tables().includes(file)) };
}
