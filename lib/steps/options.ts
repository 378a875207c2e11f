import type * as z from "zod";
import { CelldialError } from "../errors.ts";
import type { GeneSets } from "../gene-sets/gmt.ts";
import { resolveOptions } from "../options/resolve.ts";
import { STEP_NAMES, STEP_SCHEMAS, type StepName, type StepSettings } from "../options/schemas.ts";
import { quoteSome } from "../text.ts";

/** The steps to take, each with its options. `geneSets` is what `readGeneSets` returns; by default, human GO. */
export type StepOptions = { [Name in StepName]?: z.input<(typeof STEP_SCHEMAS)[Name]> } & {
  enrichment?: { geneSets?: GeneSets };
};

/** Checks the options of every step that is asked for. Enrichment asks for programmes too. */
export function resolveSteps(wanted: StepOptions): Partial<StepSettings> {
  const unknown = Object.keys(wanted).filter((name) => !(name in STEP_SCHEMAS));
  if (unknown.length > 0)
    throw new CelldialError(
      "bad-option",
      `Unknown step ${quoteSome(unknown)}. The steps are ${STEP_NAMES.join(", ")}.`,
    );
  const enrichment = wanted.enrichment && { ...wanted.enrichment, geneSets: undefined };
  const given = { ...wanted, programmes: wanted.programmes ?? (enrichment && {}), enrichment };
  return Object.fromEntries(
    STEP_NAMES.flatMap((name) => (given[name] ? [[name, resolveOptions(STEP_SCHEMAS[name], given[name])]] : [])),
  );
}

/** The same steps, with every default written out. */
export function withDefaults(wanted: StepOptions): StepOptions {
  const settings = resolveSteps(wanted);
  return settings.enrichment
    ? { ...settings, enrichment: { ...settings.enrichment, geneSets: wanted.enrichment?.geneSets } }
    : settings;
}
