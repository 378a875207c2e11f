/** Wraps slow work, so that calls that come while it runs are gathered into one more, with the latest value. */
export function coalesced<Value>(work: (value: Value) => Promise<unknown>): (value: Value) => Promise<void> {
  let waiting: Value[] = [];
  let running = false;
  return async (value) => {
    waiting = [value];
    if (running) return;
    running = true;
    while (waiting.length > 0) await work(waiting.splice(0)[0]);
    running = false;
  };
}
