// An install from git has no built files, and npm runs this script alone to make them. It also runs after an install
// inside a checkout and before packing, where `npm start` and `prepack` do the building.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { root } from "./support/process.mjs";
import { buildAll } from "./support/steps.mjs";

const startedInside = join(process.env.INIT_CWD ?? root, sep).startsWith(root);
if (!startedInside && !existsSync(join(root, "dist/cli.js"))) buildAll();
