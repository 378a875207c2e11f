import { expect, test } from "vitest";
import { flagOf } from "../../cli/flags.ts";
import { describeOptions } from "../../lib/options/describe.ts";
import * as schemas from "../../lib/options/schemas.ts";

const SHARED = {
  "Input: every command that reads files": schemas.inputSchema,
  "Labels and cells: ordinal, gp, classify, compare": schemas.labelSchema,
  "Preprocessing: ordinal, gp, classify, compare, embed": schemas.preprocessSchema,
};
const COMMANDS = {
  ordinal: schemas.ordinalSchema,
  gp: schemas.gpSchema,
  classify: schemas.classifySchema,
  compare: schemas.compareSchema,
  embed: schemas.embedSchema,
  project: schemas.projectSchema,
  simulate: schemas.simulationSchema,
  "compare-genes": schemas.geneFindingSchema,
};

const rowsOf = (schema) =>
  describeOptions(schema).map((option) => {
    const fallback = option.required ? "required" : option.kind === "switch" ? "" : (option.fallback ?? "");
    return `| ${[`\`${flagOf(option)}\``, fallback, option.help].map((field) => String(field).replaceAll("|", "\\|")).join(" | ")} |`;
  });

const section = (title, rows) => `## ${title}\n\n| Flag | Default | Meaning |\n|---|---|---|\n${rows.join("\n")}\n`;

test("the reference page is what the schemas say (update it with: npx vitest run options-page -u)", async () => {
  const shared = Object.values(SHARED).flatMap(rowsOf);
  const page = [
    "# Options\n\nMade from the schemas in `lib/options`. The library takes the same options in camel case: `--cells-in` is `cellsIn`, and\n`--no-train-on-test` is `trainOnTest: false`. A list is `a,b,c`, with `\\,` for a comma inside a name, or `@FILE` with\none name on each line.\n",
    ...Object.entries(SHARED).map(([title, schema]) => section(title, rowsOf(schema))),
    ...Object.entries(COMMANDS).map(([name, schema]) =>
      section(
        name,
        rowsOf(schema).filter((row) => !shared.includes(row)),
      ),
    ),
    ...Object.entries(schemas.STEP_SCHEMAS).map(([name, schema]) => section(`The step ${name}`, rowsOf(schema))),
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../../docs/options.md");
});
