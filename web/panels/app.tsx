import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../lib/text.ts";
import { openFiles } from "../state/opening.ts";
import { attempt } from "../state/problem.ts";
import { preview, run } from "../state/results.ts";
import { data, isUnsaved, lacksFiles, session, tab } from "../state/session.ts";
import { missingFiles } from "../state/tasks.ts";
import { droppedFiles, FilePicker } from "../widgets/picking.tsx";
import { Tabs } from "../widgets/tabs.tsx";
import { Tooltip } from "../widgets/tooltip.tsx";
import { DataPanel } from "./data.tsx";
import { PreviewPanel } from "./gp.tsx";
import { ResultsPanel } from "./results.tsx";
import { SavePanel } from "./save.tsx";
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

function MainTabs(): VNode {
  const disabled = run.value === undefined;
  return (
    <Tabs<typeof tab.value>
      label="Views"
      tabs={[
        { id: "data", name: "Data" },
        { id: "results", name: "Results", disabled },
        { id: "save", name: "Save", disabled, remark: session.value && isUnsaved(session.value) && "Not saved yet" },
      ]}
      current={tab.value}
      onChange={(id) => {
        tab.value = id;
      }}
    />
  );
}

function CurrentView(): VNode {
  if (!session.value) return <StartPanel />;
  if (preview.value) return <PreviewPanel preview={preview.value} />;
  if (tab.value === "data" || !run.value) return <DataPanel data={session.value.data} />;
  return tab.value === "save" ? (
    <SavePanel session={session.value} run={run.value} />
  ) : (
    <ResultsPanel run={run.value} />
  );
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
        {current && <MainTabs />}
        {current && (
          <span class="dataset">
            <strong>{current.name}</strong> {current.credit && `${current.credit} · `}
            {counted(current.overview.cells, "cell")} × {counted(current.overview.genes, "gene")}
          </span>
        )}
        <span class="promise">Your data stay on this computer</span>
        <a href="lessons.html" target="_blank" rel="noopener">
          Lessons
        </a>
      </header>
      {current && <TimePanel overview={current.overview} />}
      <main>
        <ProblemNotice />
        {current && lacksFiles(current) && (
          <div class="notice question">
            <p>{missingFiles(current)}</p>
            <FilePicker label="Choose them" onPick={openFiles} />
            <FilePicker label="Choose their folder" folder onPick={openFiles} />
          </div>
        )}
        <CurrentView />
      </main>
      <ProgressNotice />
      <Tooltip />
    </div>
  );
}
