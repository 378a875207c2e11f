export const MANIFEST_FILE = "build.json";

/** Every page names this as its generator, which tells it from a page of another site at the same address. */
export const GENERATOR = "celldial";

/** One build of the site. */
export interface Manifest {
  /** A hash of all its files. */
  version: string;
  /** The subresource integrity of each file, by its URL within the site. */
  files: Record<string, string>;
}
