import type { Engine } from "../engine.ts";
import type { Dataset } from "../input/load.ts";
import { type Design, type DesignSettings, makeDesign } from "../labels/design.ts";
import { optionsOf } from "../options/resolve.ts";
import { labelSchema } from "../options/schemas.ts";
import { type Cached, StepCache } from "./step-cache.ts";

/** What every step works with. */
export interface Workspace {
  engine: Engine;
  dataset: Dataset;
  cache: StepCache;
}

export function designStep({ engine, dataset, cache }: Workspace, settings: DesignSettings): Cached<Design> {
  return cache.get("design", optionsOf(labelSchema, settings), () =>
    engine.step("labels", () => makeDesign(engine, dataset, settings)),
  );
}

/** Runs `work` with a cache of its own, which is freed afterwards. */
export function withWorkspace<Result>(
  engine: Engine,
  dataset: Dataset,
  work: (workspace: Workspace) => Result,
): Result {
  const cache = new StepCache();
  try {
    return work({ engine, dataset, cache });
  } finally {
    cache.clear();
  }
}
