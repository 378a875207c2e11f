import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { methodsOf } from "../../lib/output/methods-text.ts";
import { commandFor, projectFileName } from "../../lib/saved/command.ts";
import { counted } from "../../lib/text.ts";
import { attempt } from "../state/problem.ts";
import { filesRead, projectBlob } from "../state/project.ts";
import { forgetRun, returnTo } from "../state/results.ts";
import { isUnsaved, type PageRun, type Session, updateSession } from "../state/session.ts";
import { forget, keepInBrowser } from "../state/storage.ts";
import { download } from "../widgets/download.ts";
import { OtherWork } from "./other-work.tsx";
import { runName } from "./runs.tsx";
import { Notes } from "./section.tsx";

function Copyable({ title, text, code }: { title: string; text: string; code?: boolean }): VNode {
  const [copied, setCopied] = useState("");
  return (
    <>
      <div class="card-head">
        <h2>{title}</h2>
        {navigator.clipboard && (
          <button
            type="button"
            aria-label={`Copy ${title.toLowerCase()}`}
            onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
          >
            {copied === text ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      {code ? (
        <code>
          {text.split(/(?<= )/).map((word) => (
            <span>{word}</span>
          ))}
        </code>
      ) : (
        <p>{text}</p>
      )}
    </>
  );
}

function ProjectFile({ session }: { session: Session }): VNode {
  const { data, runs } = session;
  const [withData, setWithData] = useState(false);
  const megabytes = filesRead(data).reduce((sum, { blob }) => sum + blob.size, 0) / 1e6;
  const save = async (): Promise<void> => {
    download(projectFileName(data.name), await projectBlob(session, withData, "saving"));
    if (!session.kept) updateSession(data.id, () => ({ savedRuns: runs }));
  };
  return (
    <div class="card">
      <h2>Project file</h2>
      <p class="muted">
        It holds the settings, the seed and the results of {counted(runs.length, "run")}, with cell names and a few
        genes' values, and the hashes of your files. Drop it on this page to come back.
      </p>
      <div class="toolbar">
        <button type="button" class="primary" onClick={() => attempt(save)}>
          Save project
        </button>
        {data.files.length > 0 && (
          <label class="tick">
            <input type="checkbox" checked={withData} onChange={() => setWithData(!withData)} />
            Include the data ({megabytes.toFixed(megabytes < 10 ? 1 : 0)} MB)
          </label>
        )}
      </div>
    </div>
  );
}

function BrowserStorage({ session }: { session: Session }): VNode {
  const { data, kept } = session;
  return (
    <div class="card">
      <h2>This browser</h2>
      <p class="muted">
        Nothing of yours is stored here unless you tick this. Anyone who uses this browser profile could then open it.
        Untick it to erase it.
      </p>
      <div class="toolbar">
        <label class="tick">
          <input
            type="checkbox"
            checked={Boolean(kept)}
            onChange={() => (kept ? forget(data.id) : keepInBrowser(data.id))}
          />
          Keep these data and results in this browser
        </label>
        {kept && <span class="muted">{isUnsaved(session) ? "Storing…" : "Stored"}</span>}
      </div>
    </div>
  );
}

function RunList({ runs }: Pick<Session, "runs">): VNode {
  return (
    <div class="card">
      <h2>Runs</h2>
      <ul class="work">
        {runs.map((run) => (
          <li key={run.number}>
            <span>{runName(run)}</span>
            <button type="button" aria-label={`Show run ${run.number}`} onClick={() => returnTo(run)}>
              Show
            </button>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove run ${run.number}`}
              disabled={runs.length === 1}
              onClick={() => forgetRun(run)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function SavePanel({ session, run }: { session: Session; run: PageRun }): VNode {
  const { data } = session;
  const methods = useMemo(() => methodsOf(run.result, run.steps), [run]);
  return (
    <section class="stack" aria-label="Save">
      <div class="figures">
        <ProjectFile session={session} />
        <BrowserStorage session={session} />
      </div>
      <div class="card">
        <Copyable
          code
          title={`Command for run ${run.number}`}
          text={commandFor({ ...data, files: data.records ?? filesRead(data) }, run.recipe)}
        />
      </div>
      <div class="card">
        <Copyable title="Methods" text={methods.text} />
        <Notes notes={methods.citations} />
      </div>
      <RunList runs={session.runs} />
      <OtherWork />
    </section>
  );
}
