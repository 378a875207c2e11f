import { countWhere, positionsOf } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { counted, quoteSome } from "../text.ts";
import type { Assembly } from "./assemble.ts";
import type { SideFile } from "./discover.ts";
import { inFile } from "./feed.ts";
import { type Join, joinById, matchIds, type SideTable, sideTable } from "./metadata.ts";
import { columnsByPosition, holdsIds } from "./positions.ts";
import { isNumeric, readHead, readRecords } from "./records.ts";
import { describesGenes } from "./vocabulary.ts";

const MOST_NUMERIC_ANNOTATIONS = 300;

/** A table that merely lies beside the data and cannot be read is noted and passed over. */
export async function readSideTables(engine: Engine, sideFiles: SideFile[], notes: string[]): Promise<SideTable[]> {
  const tables: SideTable[] = [];
  for (const { file, namedAs } of sideFiles) {
    try {
      const records = await inFile(engine, file, async () => {
        const { delimiter, records } = await readHead(engine, file);
        const numbers = countWhere(records[records.length - 1].fields, isNumeric);
        if (!namedAs && numbers > MOST_NUMERIC_ANNOTATIONS)
          throw new CelldialError("unsupported-input", "It looks like another matrix.");
        return readRecords(engine, file, delimiter);
      });
      tables.push({ ...sideTable(file.name, records), namedAs });
    } catch (error) {
      if (namedAs || !(error instanceof CelldialError) || error.code === "cancelled") throw error;
      notes.push(`${file.name} was not used. ${error.reason}`);
    }
  }
  return tables;
}

/** Joins a table with a row for each sample, by the sample's name or by a folder or file name in its path. */
function joinBySample(table: SideTable, { columns, sampleFiles }: Assembly): Join | undefined {
  const samples =
    columns.find(({ name }) => name === "file") ??
    columns.find(({ name }) => /^(sample|sample.id|orig.ident|batch)$/i.test(name));
  if (!samples) return undefined;
  const names = [...new Set(samples.values)];
  const written = new Set(table.rows.flatMap(({ fields }) => fields));
  const aliasOf = (name: string): string => {
    const path = `/${sampleFiles.get(name) ?? ""}/`;
    const fits = (field: string): boolean =>
      path.includes(`/${field.replace(/^\.?\/|\/$/g, "")}/`) ||
      name.startsWith(`${field}_`) ||
      name.endsWith(`_${field}`);
    const alone = (field: string): boolean =>
      countWhere([...sampleFiles.values()], (other) => other.includes(field)) <= 1 || path.endsWith(`/${field}/`);
    return written.has(name)
      ? name
      : ([...written].find((field) => field.length > 1 && fits(field) && alone(field)) ?? name);
  };
  const aliases = sampleFiles.size > 0 ? names.map(aliasOf) : names;
  const match = matchIds(table, aliases);
  if (match.count === 0) return undefined;
  const join = joinById(table, aliases, match);
  const positions = positionsOf(names);
  const spread = join.columns.map(({ name, values }) => ({
    name,
    values: samples.values.map((sample) => values[positions.get(sample) ?? 0]),
  }));
  return {
    ...join,
    by: "sample",
    columns: spread,
    matchedCells: countWhere(samples.values, (_, cell) => spread.some(({ values }) => values[cell] !== "")),
  };
}

function joinOne(table: SideTable, assembly: Assembly): Join | undefined {
  const { cells, cellsNamed } = assembly;
  if (table.namedAs === "sampleSheet") return joinBySample(table, assembly);
  if (describesGenes(table.first[0]) && !table.namedAs) return undefined;
  const match = cellsNamed ? matchIds(table, cells) : undefined;
  if (match?.count) return joinById(table, cells, match);
  // A table with IDs of its own that match no cell is of other cells, however many rows it has.
  const columns = columnsByPosition(table, cells.length);
  if (!columns || (cellsNamed && columns.some(holdsIds))) return joinBySample(table, assembly);
  return { file: table.file, by: "position", matchedCells: cells.length, unmatchedRows: 0, loosely: false, columns };
}

function mismatch({ rows, namedAs }: SideTable, { cells, sampleFiles }: Assembly): string {
  const [noun, names] = namedAs === "sampleSheet" ? ["sample", [...sampleFiles.keys()]] : ["cell", cells];
  const listed = quoteSome(rows.slice(0, 2).map(({ fields }) => fields[0])) || "nothing";
  const known =
    names.length > 0 ? `the ${noun}s with ${quoteSome(names.slice(0, 2))}` : "the data have no sample column";
  return `None of its IDs matches a ${noun}: it starts with ${listed}, and ${known}.`;
}

/** Joins each table that fits, and says in the assembly's notes what did not. */
export function joinTables(assembly: Assembly, tables: SideTable[]): Join[] {
  const { cells, notes } = assembly;
  const joins = tables.map((table) => joinOne(table, assembly));
  for (const [index, table] of tables.entries()) {
    const join = joins[index];
    const siblingJoined = tables.some((other, at) => other.namedAs === table.namedAs && joins[at]);
    if (!join && table.namedAs && !siblingJoined)
      throw new CelldialError("unmatched-cells", mismatch(table, assembly), { file: table.file });
    if (!join && !describesGenes(table.first[0]))
      notes.push(`${table.file} was not used. ${mismatch(table, assembly)}`);
    if (!join) continue;
    if (join.matchedCells < cells.length)
      notes.push(
        `${counted(cells.length - join.matchedCells, "cell")} not in ${join.file}, and so without its labels.`,
      );
    if (join.loosely)
      notes.push(`The IDs in ${join.file} match only when punctuation, letter case and a final "-1" are set aside.`);
    if (join.by === "position")
      notes.push(`${join.file} has a row for each cell but no IDs to match, so it was joined by position.`);
  }
  return joins.filter((join) => join !== undefined);
}
