import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { rankedRows } from "../../lib/genes/present-table.ts";
import type { GeneTable } from "../../lib/genes/table.ts";
import { counted, grouped, percent, signed, withMinus } from "../../lib/text.ts";
import { showGene } from "../state/gene.ts";
import { currentGeneId } from "../state/links.ts";

interface Column {
  title: string;
  help: string;
  values?: Float32Array;
  text(value: number): string;
}

const PAGE_ROWS = 50;

const plain = (value: number): string =>
  withMinus(value === 0 || Math.abs(value) >= 100 ? value.toFixed() : value.toPrecision(2));

function columnsOf({ coefficients, frequencies, kendallTau, amplitude, peakTime }: GeneTable): Column[] {
  return [
    {
      title: "Weight",
      help: "The coefficient. Zero does not mean no change; blank means not analysed.",
      values: coefficients,
      text: plain,
    },
    {
      title: "Selected",
      help: "The share of refits on random halves that select it.",
      values: frequencies,
      text: percent,
    },
    { title: "τ", help: "Kendall's correlation with the labels.", values: kendallTau, text: signed },
    {
      title: "Range",
      help: "The amplitude: from the lowest point of its curve to the highest.",
      values: amplitude,
      text: plain,
    },
    { title: "Peak", help: "The pseudotime at which its curve is highest.", values: peakTime, text: plain },
  ].filter(({ values }) => values);
}

export function GeneButton({ id, name }: { id: string; name: string }): VNode {
  return (
    <button
      type="button"
      class="gene"
      title={id}
      aria-current={currentGeneId.value === id}
      onClick={() => showGene(id)}
    >
      {name}
    </button>
  );
}

export function GeneTableCard({ genes }: { genes: GeneTable }): VNode {
  const { ids, symbols = ids } = genes;
  const [search, setSearch] = useState("");
  const [sorting, setSorting] = useState<{ title: string; sign: number }>();
  const [shown, setShown] = useState(PAGE_ROWS);
  const columns = columnsOf(genes);
  const sorted = useMemo(() => {
    const rows = rankedRows(genes);
    if (!sorting) return rows;
    const values = columns.find(({ title }) => title === sorting.title)?.values;
    if (!values) return rows.sort((a, b) => (symbols[a] < symbols[b] ? -sorting.sign : sorting.sign));
    const key = (row: number): number => (Number.isNaN(values[row]) ? Number.MAX_VALUE : sorting.sign * values[row]);
    return rows.sort((a, b) => key(a) - key(b));
  }, [genes, sorting]);
  const wanted = search.trim().toLowerCase();
  const rows = useMemo(
    () => sorted.filter((row) => `${ids[row]} ${symbols[row]}`.toLowerCase().includes(wanted)),
    [sorted, wanted],
  );

  const heading = (title: string, help: string, firstSign: number): VNode => {
    const sign = sorting?.title === title ? sorting.sign : 0;
    return (
      <th scope="col" aria-sort={sign ? (sign > 0 ? "ascending" : "descending") : undefined}>
        <button type="button" title={help} onClick={() => setSorting({ title, sign: sign ? -sign : firstSign })}>
          {title}
        </button>
      </th>
    );
  };
  return (
    <div class="card gene-table">
      <div class="card-head">
        <h3>
          {rows.length < ids.length
            ? `${grouped(rows.length)} of ${counted(ids.length, "gene")}`
            : counted(ids.length, "gene")}
        </h3>
        <input
          type="search"
          placeholder="Filter by name"
          aria-label="Filter genes"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      <div class="scrolls">
        <table class="numbers">
          <thead>
            <tr>
              {heading("Gene", "Sort by name.", 1)}
              {columns.map(({ title, help }) => heading(title, help, -1))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row) => (
              <tr key={row}>
                <th scope="row">
                  <GeneButton id={ids[row]} name={symbols[row]} />
                </th>
                {columns.map(({ values = [], text }) => (
                  <td>{Number.isNaN(values[row]) ? "" : text(values[row])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length > shown && (
          <button type="button" class="quiet" onClick={() => setShown(4 * shown)}>
            Show more
          </button>
        )}
      </div>
    </div>
  );
}
