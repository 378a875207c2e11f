import type { VNode } from "preact";
import { openFiles } from "../state/data.ts";
import { EXAMPLES, openExample } from "../state/examples.ts";
import { simulate } from "../state/simulation.ts";
import { FilePicker } from "../widgets/picking.tsx";

export function Examples(): VNode {
  return (
    <div class="examples">
      {EXAMPLES.map(({ id, name, about, credit }) => (
        <button type="button" class="card" onClick={() => openExample(id)}>
          <strong>{name}</strong>
          <span>{about}</span>
          <small>{credit}</small>
        </button>
      ))}
      <button type="button" class="card" onClick={() => simulate()}>
        <strong>Simulation</strong>
        <span>A time course with known truth, refitted as you move its sliders</span>
      </button>
    </div>
  );
}

export function StartPanel(): VNode {
  return (
    <section class="start">
      <h2>See where each cell stands in time, which genes carry that, and whether to believe it.</h2>
      <div class="drop-zone">
        <strong>Drop your files or a folder here</strong>
        <p>
          A matrix (h5ad, 10x, loom, CSV or Excel; zipped or not) and each cell's time point, or one folder for each
          sample.
        </p>
        <div class="actions">
          <FilePicker label="Choose files" primary onPick={openFiles} />
          <FilePicker label="Choose a folder" folder onPick={openFiles} />
        </div>
      </div>
      <h3>Or run an example</h3>
      <Examples />
    </section>
  );
}
