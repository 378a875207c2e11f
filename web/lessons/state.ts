import { signal } from "@preact/signals";
import { attempt } from "../state/problem.ts";
import { Connection } from "../worker/connection.ts";
import type { Outcome } from "./lesson.ts";
import { linkTo, type Place, readLink } from "./link.ts";

export const place = signal<Place>(readLink(location.search));

/** The last outcome, which lags behind `place` while the engine works. */
export const shown = signal<{ place: Place; outcome?: Outcome } | undefined>();

let connection: Connection | undefined;
let running = false;

async function compute({ lesson, settings }: Place): Promise<Outcome | undefined> {
  let outcome: Outcome | undefined;
  await attempt(async () => {
    if (!connection || connection.ended) connection = new Connection({}, () => {});
    outcome = await connection.call(({ analysis }) => lesson.run(analysis, settings));
  });
  return outcome;
}

/** Moves that come while the engine works are gathered into its next run. */
export async function moveTo(next: Place): Promise<void> {
  place.value = next;
  if (running) return;
  running = true;
  do {
    const chosen = place.value;
    shown.value = { place: chosen, outcome: await compute(chosen) };
  } while (shown.value.place !== place.value);
  running = false;
}

const ADDRESS_DELAY_MILLISECONDS = 150;
let addressTimer: ReturnType<typeof setTimeout> | undefined;

// Browsers refuse more than a few changes of address a second, and a dragged slider makes more.
place.subscribe((current) => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(current)), ADDRESS_DELAY_MILLISECONDS);
});
