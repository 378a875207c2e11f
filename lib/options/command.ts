import type * as z from "zod";
import { kebabCase } from "../text.ts";
import { describeOptions, type OptionDescription } from "./describe.ts";
import { changedOptions } from "./resolve.ts";

/** A word as a POSIX shell must be given it. */
export const shellWord = (word: string): string =>
  /^[\w.,/@+=:-]+$/.test(word) && word[0] !== "=" ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A leading comma keeps a name that starts with "@" from being taken for a file. */
const listText = (names: unknown): string =>
  (names as string[])
    .map((name) => String(name).replaceAll(",", "\\,"))
    .join(",")
    .replace(/^@/, ",@");

function textsOf({ kind }: OptionDescription, value: unknown): string[] {
  if (kind === "list") return [listText(value)];
  if (kind === "groups") return (value as string[][]).map(listText);
  if (kind !== "filters") return [String(value)];
  return (value as { column: string; values: string[] }[]).map(({ column, values }) => `${column}=${listText(values)}`);
}

/** The flags for those of `settings` that are not `schema`'s defaults. */
export function flagWords(schema: z.ZodObject, settings: object): string[] {
  const changed = changedOptions(schema, settings);
  return describeOptions(schema)
    .filter(({ name }) => name in changed)
    .flatMap((option) => {
      const [flag, value] = [kebabCase(option.name), changed[option.name]];
      if (option.kind === "switch") return [`--${value ? "" : "no-"}${flag}`];
      return textsOf(option, value).flatMap((text) => (text[0] === "-" ? [`--${flag}=${text}`] : [`--${flag}`, text]));
    });
}
