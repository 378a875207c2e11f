import type { Progress } from "../lib/engine.ts";
import type { Failure } from "../lib/errors.ts";
import { kebabCase, percent } from "../lib/text.ts";

/** Users' text must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, "\ufffd");

export function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

const CLEAR_LINE = "\r\x1b[K";

/** Progress on stderr: one line that rewrites itself on a terminal, and a line for each step elsewhere. */
export function progressPrinter(): (progress: Progress) => void {
  let current = "";
  return ({ step, fraction }) => {
    if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${step} ${fraction > 0 ? percent(fraction) : "…"}`);
    else if (step !== current) process.stderr.write(`${step} …\n`);
    current = step;
  };
}

export function endProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

export function explain({ message, remedy }: Failure, heading = "error"): string {
  const flag = remedy && `--${kebabCase(remedy.option)}`;
  const hint = remedy?.choices ? ` Pass ${flag} ${remedy.choices.join("|")}.` : ` See ${flag}.`;
  return printable(`${heading}: ${message}${remedy ? hint : ""}`);
}
