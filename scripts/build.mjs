import { buildAll } from "./support/steps.mjs";

buildAll();
