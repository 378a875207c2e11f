import { buildSanitized } from "./support/cmake.mjs";
import { run } from "./support/process.mjs";
import { buildAll } from "./support/steps.mjs";

buildAll();
// Imported late: it needs the packages that the build has just installed.
const { installChromium, installFirefox } = await import("./support/browser.mjs");
installChromium();
installFirefox();
run(`${buildSanitized()}/core_tests`);
run("vitest", ["run", ...process.argv.slice(2)]);
