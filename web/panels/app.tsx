import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../lib/text.ts";
import { data, openFiles, tab } from "../state/data.ts";
import { attempt } from "../state/problem.ts";
import { preview, run } from "../state/results.ts";
import { droppedFiles } from "../widgets/picking.tsx";
import { Tooltip } from "../widgets/tooltip.tsx";
import { DataPanel } from "./data.tsx";
import { PreviewPanel } from "./gp.tsx";
import { ResultsPanel } from "./results.tsx";
import { StartPanel } from "./start.tsx";
import { ProblemNotice, ProgressNotice } from "./status.tsx";
import { TimePanel } from "./time.tsx";

/** Takes files dropped anywhere on the page, and tells whether some are being held over it. */
function useFileDrop(): boolean {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      const { type, dataTransfer, relatedTarget } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHeld(type === "dragover" || (type === "dragleave" && relatedTarget !== null));
      if (type === "drop") attempt(async () => openFiles(await droppedFiles(dataTransfer)));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, []);
  return held;
}

function Tabs(): VNode {
  const tabs = [
    { id: "data", name: "Data", ready: true },
    { id: "results", name: "Results", ready: run.value !== undefined },
  ] as const;
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map(({ id, name, ready }) => (
        <button
          type="button"
          disabled={!ready}
          aria-current={tab.value === id}
          onClick={() => {
            tab.value = id;
          }}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}

function CurrentView(): VNode {
  if (!data.value) return <StartPanel />;
  if (preview.value) return <PreviewPanel preview={preview.value} />;
  return tab.value === "results" && run.value ? <ResultsPanel run={run.value} /> : <DataPanel data={data.value} />;
}

export function App(): VNode {
  const held = useFileDrop();
  const current = data.value;
  return (
    <div class={`app ${current ? "working" : ""} ${held ? "receiving" : ""}`}>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={26} height={26} /> celldial
        </h1>
        {current && <Tabs />}
        {current && (
          <span class="dataset">
            <strong>{current.name}</strong> {current.credit && `${current.credit} · `}
            {counted(current.overview.cells, "cell")} × {counted(current.overview.genes, "gene")}
          </span>
        )}
        <span class="promise">Your data stay on this computer</span>
      </header>
      {current && <TimePanel overview={current.overview} />}
      <main>
        <ProblemNotice />
        <CurrentView />
      </main>
      <ProgressNotice />
      <Tooltip />
    </div>
  );
}
