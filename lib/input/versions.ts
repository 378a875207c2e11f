import type { InputSettings } from "../options/schemas.ts";
import type { InputFile } from "./file.ts";
import type { Layer } from "./grid.ts";
import { chooseLayer } from "./layers.ts";

// Counting programs write one sample several times: raw and filtered, in several formats, spliced and unspliced.
const VERSION =
  /(?<![a-z])(((sample_)?(raw|filtered)_(feature_bc_matrix|gene_bc_matrices(_h5)?))|(counts|dge)_(un)?filtered|unspliced|spliced|ambiguous|nascent|mature|velocyto|genefull\w*|uniqueandmult-\w+)|(?<=\/)(raw|filtered|gene|sj)(?=\/)/gi;
const UNUSUAL = /raw|unfiltered|unspliced|ambiguous|nascent|velocyto|genefull|uniqueandmult|sj/i;

const versionOf = ({ name }: InputFile): string => name.match(VERSION)?.join("/") ?? "main";

const sampleOf = ({ name }: InputFile): string =>
  name
    .replace(/(\/[a-z]+\d+)?\/matrix\.mtx(\.gz)?$/i, (_, genome = "") =>
      /gene_bc_matrices/.test(name) ? "/" : `${genome}/`,
    )
    .replace(/(adata)?\.(mtx|h5|h5ad|loom)(\.gz)?$|cells_x_genes/gi, "")
    .replace(VERSION, "")
    .split(/[/._]+/)
    .filter(Boolean)
    .join("/");

/** One matrix for each sample. Its other versions are offered as layers, and its copies in other formats dropped. */
export function oneForEachSample(matrices: InputFile[], settings: InputSettings): { file: InputFile; layer?: Layer }[] {
  const samples = new Map<string, InputFile[]>();
  for (const file of matrices) samples.set(sampleOf(file), [...(samples.get(sampleOf(file)) ?? []), file]);
  return [...samples.values()].map((files) => {
    const versions = [...new Set(files.map(versionOf))];
    const layer =
      versions.length > 1
        ? chooseLayer(
            versions,
            versions.find((version) => !UNUSUAL.test(version)),
            settings,
          )
        : undefined;
    const copies = files.filter((file) => !layer || versionOf(file) === layer.value);
    return { file: copies.find(({ name }) => /\.h5ad/i.test(name)) ?? copies[0], layer };
  });
}
