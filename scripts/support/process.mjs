import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a command in the project's root, with the project's npm programs on the PATH. */
export function run(command, args = [], env = process.env) {
  const PATH = [join(root, "node_modules/.bin"), env.PATH].join(delimiter);
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", env: { ...env, PATH } });
  if (error) stop(`Could not start ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
