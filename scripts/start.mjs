import { run } from "./support/process.mjs";
import { buildAll } from "./support/steps.mjs";

buildAll();
run(process.execPath, ["dist/cli.js", "serve", ...process.argv.slice(2)]);
