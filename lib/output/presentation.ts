import type { Figure } from "../figures/figure.tsx";
import type { Finding } from "./finding.ts";
import type { Table } from "./table.ts";

/** A result as people see it: the same on the page, in the terminal and in files. */
export interface Presentation {
  title: string;
  findings: Finding[];
  notes: string[];
  figures: Figure[];
  /** By file name. */
  tables: Record<string, () => Table>;
  /** By file name: the leading rows that a report shows. */
  excerpts?: Record<string, () => Table>;
  summary: Record<string, unknown>;
  model?: object;
}
