import type { VNode } from "preact";
import { EXAMPLES, openExample } from "../state/examples.ts";
import { openFiles } from "../state/opening.ts";
import { model } from "../state/settings.ts";
import { simulate } from "../state/simulation.ts";
import { FilePicker } from "../widgets/picking.tsx";
import { OtherWork } from "./other-work.tsx";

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
          sample. Or a saved project.
        </p>
        <div class="actions">
          <FilePicker label="Choose files" primary onPick={openFiles} />
          <FilePicker label="Choose a folder" folder onPick={openFiles} />
        </div>
      </div>
      {model.value && <p class="hint">The model is ready. Now give the cells to place with it.</p>}
      <OtherWork />
      <h3>Or run an example</h3>
      <Examples />
      <p class="muted">
        New to pseudotime? Try the <a href="lessons.html">four short lessons</a>.
      </p>
    </section>
  );
}
