import type { VNode } from "preact";
import { counted } from "../../lib/text.ts";
import { resume } from "../state/results.ts";
import { isUnsaved, sessions } from "../state/session.ts";
import { forget, keptWork, reopen } from "../state/storage.ts";

/** Data sets that were open earlier in this tab, and those that the browser keeps. */
export function OtherWork(): VNode {
  const earlier = sessions.value.slice(1);
  return (
    <>
      {earlier.length > 0 && (
        <div class="card">
          <h2>Earlier in this tab</h2>
          <ul class="work">
            {earlier.map((own) => (
              <li key={own.data.id}>
                <span>
                  {own.data.name}{" "}
                  <small>
                    {counted(own.runs.length, "run")}
                    {isUnsaved(own) && ", not saved"}
                  </small>
                </span>
                <button type="button" aria-label={`Return to ${own.data.name}`} onClick={() => resume(own)}>
                  Return
                </button>
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Close ${own.data.name}`}
                  onClick={() => {
                    sessions.value = sessions.value.filter((other) => other !== own);
                  }}
                >
                  Close
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
      {keptWork.value.length > 0 && (
        <div class="card">
          <div class="card-head">
            <h2>Kept in this browser</h2>
            <button type="button" onClick={() => forget()}>
              Erase all
            </button>
          </div>
          <ul class="work">
            {keptWork.value.map((work) => (
              <li key={work.id}>
                <span>
                  {work.name} <small>{work.date.toLocaleString()}</small>
                </span>
                <button type="button" aria-label={`Open ${work.name}`} onClick={() => reopen(work)}>
                  Open
                </button>
                <button type="button" class="quiet" aria-label={`Erase ${work.name}`} onClick={() => forget(work.id)}>
                  Erase
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
