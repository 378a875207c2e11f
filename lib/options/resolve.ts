import type * as z from "zod";
import { CelldialError } from "../errors.ts";
import { quoteSome } from "../text.ts";
import { PAPER_PRESET } from "./schemas.ts";

/** What a preset changes, among the options that `schema` has. */
export function presetValues(schema: z.ZodObject, preset: unknown): Record<string, unknown> {
  const changes = preset === "paper" ? Object.entries(PAPER_PRESET) : [];
  return Object.fromEntries(changes.filter(([name]) => name in schema.shape));
}

/** Validates options and fills in the preset's values and the defaults. Unknown options are refused. */
export function resolveOptions<Schema extends z.ZodObject>(schema: Schema, options: z.input<Schema>): z.output<Schema> {
  const given = Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== undefined));
  const parsed = schema.safeParse({ ...presetValues(schema, given.preset), ...given });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.code === "unrecognized_keys")
    throw new CelldialError("bad-option", `Unknown option ${quoteSome(issue.keys)}.`);
  const option = String(issue.path[0]);
  const problem = option in given ? `is not valid. ${issue.message}` : "is needed";
  throw new CelldialError("bad-option", `The option "${option}" ${problem}.`, { remedy: { option } });
}

/** The options that belong to `schema`, out of a wider set. */
export const optionsOf = <Schema extends z.ZodObject>(schema: Schema, options: object): z.input<Schema> =>
  Object.fromEntries(Object.entries(options).filter(([name]) => name in schema.shape)) as z.input<Schema>;

/** Those of `settings` that `schema` has, less what it or their preset would fill in anyway. */
export function changedOptions(schema: z.ZodObject, settings: object): Record<string, unknown> {
  const preset = presetValues(schema, "preset" in settings && settings.preset);
  const fallback = (name: string): unknown => preset[name] ?? schema.shape[name].safeParse(undefined).data;
  return Object.fromEntries(
    Object.entries(optionsOf(schema, settings)).filter(
      ([name, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(fallback(name)),
    ),
  );
}
