import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type * as z from "zod";
import { describeOptions, type OptionDescription } from "../lib/options/describe.ts";
import { kebabCase } from "../lib/text.ts";

export function parseNumber(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

/** "a,b,c", with "\," for a comma inside a name; or "@FILE", with one name on each line. */
function parseList(text: string): string[] {
  const tidy = (names: string[]): string[] => names.map((name) => name.trim()).filter(Boolean);
  if (!text.startsWith("@")) return tidy(text.split(/(?<!\\),/).map((name) => name.replaceAll("\\,", ",")));
  try {
    return tidy(readFileSync(text.slice(1), "utf8").split(/[\r\n]/));
  } catch {
    throw new InvalidArgumentError("That file cannot be read.");
  }
}

export const choicesParser =
  (choices: string[]) =>
  (text: string, earlier: string[] = []): string[] => {
    const chosen = parseList(text.toLowerCase());
    if (chosen.every((name) => choices.includes(name))) return [...earlier, ...chosen];
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  };

function parseFilter(text: string): { column: string; values: string[] } {
  const [, column, values] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError("Write it as COLUMN=A,B.");
  return { column, values: parseList(values) };
}

const repeated =
  <Item>(parse: (text: string) => Item) =>
  (text: string, earlier: Item[] = []): Item[] => [...earlier, parse(text)];

export const flagOf = ({ name, kind, fallback, placeholder }: OptionDescription): string =>
  kind === "switch" ? `--${fallback ? "no-" : ""}${kebabCase(name)}` : `--${kebabCase(name)} <${placeholder}>`;

// Flags get no defaults of their own, so that a preset can tell which were given.
function optionFor(description: OptionDescription): Option {
  const { kind, help, fallback, choices } = description;
  if (kind === "switch") return new Option(flagOf(description), fallback ? `Turn this off: ${help}` : help);
  const option = new Option(flagOf(description), fallback === undefined ? help : `${help} (default: ${fallback})`);
  if (kind === "number") return option.argParser(parseNumber);
  if (kind === "list") return option.argParser(parseList);
  if (kind === "groups") return option.argParser(repeated(parseList));
  if (kind === "filters") return option.argParser(repeated(parseFilter));
  if (!choices) return option;
  return option.argParser((text) => {
    if (choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  });
}

export function addFlags(command: Command, ...schemas: z.ZodObject[]): Command {
  for (const description of schemas.flatMap(describeOptions)) {
    command.addOption(optionFor(description));
    // A preset may have turned it off.
    if (description.fallback === true) command.addOption(new Option(`--${kebabCase(description.name)}`).hideHelp());
  }
  return command;
}

/** The flags that the user typed. */
export const givenFlags = (command: Command): Record<string, unknown> =>
  Object.fromEntries(Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === "cli"));
