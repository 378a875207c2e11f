#!/usr/bin/env node
import { CelldialError } from "../lib/errors.ts";
import { createProgram } from "./program.ts";
import { explain } from "./terminal.ts";

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CelldialError)) throw error;
  console.error(explain(error));
  process.exitCode = 1;
}
