import { CelldialError } from "../errors.ts";
import { utf8Bytes } from "../input/bytes.ts";
import { baseName, type InputFile } from "../input/file.ts";

export interface GeneSet {
  name: string;
  /** The second field of its line: an accession, a link or a description. */
  about: string;
  genes: string[];
}

export interface GeneSets {
  source: string;
  sets: GeneSet[];
}

const MOST_CHARACTERS = 200e6;

/** The fields of each line that has any. A spreadsheet pads lines, may quote fields, and may use commas or semicolons. */
export async function readLists(file: InputFile, decode = utf8Bytes): Promise<string[][]> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of decode(file)) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MOST_CHARACTERS) throw new CelldialError("too-large", "Gene sets may take up to 200 MB.");
  }
  const delimiter = ["\t", ";", ","].find((mark) => text.includes(mark)) ?? "\t";
  const field = new RegExp(`(?:^|${delimiter})(?: *"((?:[^"]|"")*)"|([^${delimiter}]*))`, "g");
  const fieldsOf = (line: string): string[] =>
    line.includes('"')
      ? Array.from(line.matchAll(field), ([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'))
      : line.split(delimiter);
  return text
    .split(/[\r\n]+/)
    .map((line) => fieldsOf(line).map((field) => field.trim()))
    .filter((fields) => fields.some(Boolean) && !fields[0].startsWith("#"));
}

// Enrichr writes a weight after each gene, as "TP53,1.0".
export const setsOf = (lines: string[][]): GeneSet[] =>
  lines
    .map(([name, about, ...genes]) => ({
      name,
      about,
      genes: genes.filter(Boolean).map((gene) => (gene.includes(",") ? gene.split(",")[0] : gene)),
    }))
    .filter(({ genes }) => genes.length > 0);

/** Reads a GMT file: on each line a set's name, a description, and then its genes. */
export async function readGeneSets(file: InputFile): Promise<GeneSets> {
  const sets = setsOf(await readLists(file));
  if (sets.length > 0) return { source: baseName(file), sets };
  throw new CelldialError(
    "malformed-file",
    "There are no gene sets here. Each line of a GMT file has a name, a description and then genes, with tabs between.",
    { file: file.name },
  );
}
