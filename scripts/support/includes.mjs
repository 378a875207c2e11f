import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";

/** Every other folder of the core is a building block. */
const METHODS = ["ordinal", "gp", "classify", "compare", "simulate"];

function objectionTo(file, header) {
  const target = header.startsWith(".") ? posix.join(posix.dirname(file), header) : header;
  const [own, other] = [file, target].map((path) => path.split("/")[0]);
  if (other === ".." || /^emscripten\b/.test(other)) return "the core knows nothing outside itself";
  if (other !== own && METHODS.includes(other)) return `only ${other} and the bindings may use ${other}`;
  return undefined;
}

/** A line for each include in the folder `core` that runs against the direction of dependencies. */
export function wrongIncludes(core) {
  const files = readdirSync(core, { recursive: true }).filter((file) => /\.[ch]pp$/.test(file));
  return files.flatMap((found) => {
    const file = found.replaceAll(sep, "/");
    const includes = readFileSync(join(core, file), "utf8").matchAll(/^\s*#\s*include\s*["<]([^">]+)/gm);
    return [...includes].flatMap(([, header]) => {
      const objection = objectionTo(file, header);
      return objection ? [`core/${file} includes ${header}, but ${objection}.`] : [];
    });
  });
}
