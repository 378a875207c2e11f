import { groups } from "d3-array";
import { pick } from "../arrays.ts";
import type { Figure } from "../figures/figure.tsx";
import { legend } from "../figures/marks.tsx";
import { categoryColour } from "../figures/palette.ts";
import { panel, pixels } from "../figures/panel.tsx";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { leadingRows, type Table } from "../output/table.ts";
import { counted, grouped, significant } from "../text.ts";
import type { ProgrammeEnrichment, Term } from "./enrichment.ts";
import type { GeneProgrammes } from "./programmes.ts";

const TERMS_DRAWN = 6;
const SMALLEST_RATE = 1e-300;

function termTable(terms: Term[], { ids, symbols = ids }: GeneProgrammes): Table {
  const column = (key: Exclude<keyof Term, "rows">) => terms.map((term) => term[key]);
  return {
    programme: terms.map(({ programme }) => programme + 1),
    term: column("name"),
    about: column("about"),
    overlap: terms.map(({ rows }) => rows.length),
    expected: column("expected"),
    size: column("size"),
    p: column("p"),
    fdr: column("fdr"),
    pruned_p: column("prunedP"),
    enriched: column("enriched"),
    genes: terms.map(({ rows }) => pick(symbols, rows).join(" ")),
  };
}

function termsFigure(enriched: Term[], programmes: GeneProgrammes): Figure {
  const ofProgrammes = groups(enriched, ({ programme }) => programme);
  const shown = ofProgrammes.flatMap(([, terms]) => terms.slice(0, TERMS_DRAWN));
  const strength = ({ fdr }: Term): number => -Math.log10(Math.max(fdr, SMALLEST_RATE));
  return {
    id: "enrichment",
    title: "Enriched terms",
    howToRead: `Up to ${TERMS_DRAWN} terms for each programme, by Fisher's test against all clustered genes. A term that a narrower one explains is left out.`,
    wide: true,
    table: () => termTable(shown, programmes),
    draw(width) {
      const entries = ofProgrammes.map(([programme]) => ({
        name: String(programme + 1),
        colour: categoryColour(programme),
      }));
      const key = legend("Programme", entries, width);
      const height = 19 * shown.length + 50;
      const named = shown.map(({ name }, row) => ({ value: row + 0.5, text: name }));
      const plot = panel(
        { left: 0, top: key.height, width, height },
        { domain: [0, 1.04 * Math.max(...shown.map(strength))], label: "−log10 false discovery rate" },
        { domain: [shown.length, 0], named, longest: Math.floor(width / 13) },
      );
      const bars = shown.map((term, row) => (
        <rect
          x={plot.left}
          y={pixels(plot.y(row + 0.15))}
          width={pixels(plot.x(strength(term)) - plot.left)}
          height={pixels((0.7 * plot.height) / shown.length)}
          rx={1.5}
          fill={categoryColour(term.programme)}
          data-tip={`${term.name}\n${term.rows.length} of its ${term.size} genes; ${significant(term.expected, 2)} expected\nFDR ${significant(term.fdr, 2)}`}
        />
      ));
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, bars]}</g> };
    },
  };
}

export function presentEnrichment(enrichment: ProgrammeEnrichment, programmes: GeneProgrammes): Presentation {
  const { terms, matched, setsTested, source, options, notes } = enrichment;
  const enriched = terms.filter((term) => term.enriched);
  const strongest = enriched.toSorted((a, b) => a.p - b.p)[0];
  const basis = `${grouped(matched)} of ${counted(programmes.ids.length, "gene")} matched the sets, and ${counted(setsTested, "set")} held enough of them to test.`;
  const finding: Finding = {
    tone: matched < programmes.ids.length / 2 && !strongest ? "caution" : "neutral",
    headline: `${strongest ? counted(enriched.length, "term") : "No term"} enriched at a false discovery rate of ${options.fdr}.`,
    detail: strongest
      ? `The strongest, in programme ${strongest.programme + 1}, is ${strongest.name}. ${basis}`
      : basis,
  };
  return {
    title: "Enrichment",
    findings: [finding],
    notes: [`Gene sets: ${source}.`, ...notes],
    figures: strongest ? [termsFigure(enriched, programmes)] : [],
    tables: { "enrichment.csv": () => termTable(terms, programmes) },
    excerpts: {
      "enrichment.csv": () =>
        leadingRows({
          ...termTable(
            enriched.toSorted((a, b) => a.p - b.p),
            programmes,
          ),
          enriched: undefined,
          genes: undefined,
        }),
    },
    summary: { options, source, genes_matched: matched, sets_tested: setsTested, terms_enriched: enriched.length },
  };
}
