import type { VNode } from "preact";
import type { SampleOverview } from "../../lib/input/overview.ts";
import { toCsv } from "../../lib/output/table.ts";
import { grouped } from "../../lib/text.ts";
import { addFiles } from "../state/data.ts";
import { FilePicker } from "../widgets/picking.tsx";

const FIELDS = ["time", "donor", "condition"];

/** A sample sheet to fill in or upload, for an experiment that came as many files. */
export function SampleSheet({ samples }: { samples: SampleOverview[] }): VNode {
  const apply = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const filled = FIELDS.map((field) => [field, form.getAll(field).map(String)] as const).filter(([, values]) =>
      values.some(Boolean),
    );
    addFiles(
      [
        {
          name: "sample-sheet.csv",
          blob: new Blob([toCsv({ sample: samples.map(({ name }) => name), ...Object.fromEntries(filled) })]),
        },
      ],
      true,
    );
  };
  return (
    <form class="card" onSubmit={apply}>
      <div class="card-head">
        <h2>Samples</h2>
        <FilePicker label="Upload a sample sheet" onPick={(files) => addFiles(files, true)} />
        <button type="submit" class="primary">
          Apply
        </button>
      </div>
      <table class="sheet">
        <tr>
          {["Sample", "Cells", "Time", "Donor", "Condition"].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
        {samples.map(({ name, cells, labels }) => (
          <tr key={name}>
            <th scope="row" title={name}>
              {name}
            </th>
            <td>{grouped(cells)}</td>
            {FIELDS.map((field) => (
              <td>
                <input
                  key={labels[field]}
                  name={field}
                  aria-label={`${field} of ${name}`}
                  defaultValue={labels[field]}
                />
              </td>
            ))}
          </tr>
        ))}
      </table>
    </form>
  );
}
