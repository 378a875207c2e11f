import type { Engine } from "../engine.ts";
import type { Dataset } from "../input/load.ts";
import { type Design, makeDesign } from "../labels/design.ts";
import { optionsOf } from "../options/resolve.ts";
import { type LabelSettings, labelSchema } from "../options/schemas.ts";
import type { Cached, StepCache } from "./step-cache.ts";

/** What every step works with. */
export interface Workspace {
  engine: Engine;
  dataset: Dataset;
  cache: StepCache;
}

export function designStep({ engine, dataset, cache }: Workspace, settings: LabelSettings): Cached<Design> {
  return cache.get("design", optionsOf(labelSchema, settings), () =>
    engine.step("labels", () => makeDesign(engine, dataset, settings)),
  );
}
