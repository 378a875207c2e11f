import type { VNode } from "preact";
import type { CellsIn } from "../../lib/input/grid.ts";
import type { DataOverview } from "../../lib/input/overview.ts";
import { inputSchema, type ValueScale, valuesSchema } from "../../lib/options/schemas.ts";
import { counted, grouped, percent, significant } from "../../lib/text.ts";
import { addFiles, reloadWith } from "../state/data.ts";
import { openFiles, openModel } from "../state/opening.ts";
import type { Data } from "../state/session.ts";
import { change, options } from "../state/settings.ts";
import { simulateLikeLoaded } from "../state/simulation.ts";
import { FilePicker } from "../widgets/picking.tsx";
import { Select } from "../widgets/select.tsx";
import { OtherWork } from "./other-work.tsx";
import { CellQuality } from "./quality.tsx";
import { SampleSheet } from "./samples.tsx";
import { Notes } from "./section.tsx";
import { Examples } from "./start.tsx";

function Preview({ preview }: Pick<DataOverview, "preview">): VNode {
  return (
    <table class="numbers">
      <tr>
        <th scope="col">Gene ↓ Cell →</th>
        {preview.cells.map((cell) => (
          <th scope="col" title={cell}>
            {cell}
          </th>
        ))}
      </tr>
      {preview.genes.map((gene, row) => (
        <tr>
          <th scope="row">{gene}</th>
          {preview.values[row].map((value) => (
            <td>{significant(value, 5)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function Guesses({ data }: { data: Data }): VNode {
  const { cellsIn, layer, scale } = data.overview;
  const { values } = options.value;
  return (
    <div class="guesses">
      <Select
        label="Cells are in"
        value={cellsIn.value}
        choices={cellsIn.fixed ? [cellsIn.value] : ["columns", "rows"]}
        onChange={(value) => reloadWith({ cellsIn: value as CellsIn })}
      />
      <small>{cellsIn.reason}</small>
      {layer && (
        <Select
          label="Layer"
          value={layer.value}
          choices={layer.choices}
          onChange={(value) => reloadWith({ layer: value })}
        />
      )}
      {layer && <small>{layer.reason}</small>}
      <Select
        label="Values are"
        help={valuesSchema.shape.values.meta()?.description}
        value={values ?? scale.value}
        blank={scale.value ? undefined : "choose…"}
        choices={valuesSchema.shape.values.unwrap().options}
        onChange={(value) => change({ values: value as ValueScale })}
      />
      <small>{values && values !== scale.value ? "as you chose" : scale.reason}</small>
    </div>
  );
}

function Metadata({ overview: { joins, columns, cells } }: Pick<Data, "overview">): VNode {
  if (columns.length === 0)
    return (
      <p>
        No labels were found. Add a table with a row for each cell: its ID, and its time point. If there are no time
        points, choose the method “Cluster the cells”.
      </p>
    );
  return (
    <>
      {joins.map(({ file, by, matchedCells, unmatchedRows }) => (
        <p>
          {grouped(matchedCells)} of {counted(cells, "cell")} matched {file} by {by === "cell" ? "ID" : by}
          {unmatchedRows > 0 && `; ${counted(unmatchedRows, "row")} matched no cell`}.
        </p>
      ))}
      <table>
        <tr>
          <th scope="col">Column</th>
          <th scope="col">Distinct values</th>
          <th scope="col">Empty</th>
          <th scope="col">First values</th>
        </tr>
        {columns.map(({ name, distinct, missing, levels }) => (
          <tr>
            <th scope="row">{name}</th>
            <td>{grouped(distinct)}</td>
            <td>{grouped(missing)}</td>
            <td>
              {levels
                .slice(0, 8)
                .map(({ value }) => value)
                .join(", ")}
            </td>
          </tr>
        ))}
      </table>
    </>
  );
}

export function DataPanel({ data }: { data: Data }): VNode {
  const { cells, genes, nonzeros, emptyCells, sources, notes, preview, samples, quality } = data.overview;
  return (
    <section class="stack" aria-label="Data">
      <div class="card">
        <div class="card-head">
          <h2>
            {counted(cells, "cell")} × {counted(genes, "gene")}
          </h2>
          {quality && !data.simulation && (
            <button type="button" onClick={simulateLikeLoaded}>
              Simulate data like these
            </button>
          )}
          <FilePicker label="Apply a saved model" onPick={([file]) => file && openModel(file)} />
          <FilePicker label="Open other files" onPick={openFiles} />
          <FilePicker label="Open a folder" folder onPick={openFiles} />
        </div>
        <p class="muted">
          {sources.length > 1
            ? counted(sources.length, `${sources[0].format} file`)
            : `${sources[0].file} (${sources[0].format})`}{" "}
          · {percent(nonzeros / cells / genes)} non-zero
          {emptyCells > 0 && ` · ${counted(emptyCells, "empty cell")}`}
        </p>
        <Guesses data={data} />
        <Preview preview={preview} />
        <Notes notes={notes} />
      </div>
      {samples.length > 0 && <SampleSheet samples={samples} />}
      <div class="card">
        <div class="card-head">
          <h2>Cell annotations</h2>
          <input
            size={22}
            placeholder="Label pattern in cell IDs"
            aria-label="ID pattern"
            title={inputSchema.shape.idPattern.meta()?.description}
            value={data.input.idPattern ?? ""}
            onChange={({ currentTarget }) => reloadWith({ idPattern: currentTarget.value || undefined })}
          />
          <FilePicker label="Add files" onPick={(files) => addFiles(files)} />
        </div>
        <Metadata overview={data.overview} />
      </div>
      {quality && <CellQuality quality={quality} />}
      <OtherWork />
      {data.credit && <Examples />}
    </section>
  );
}
