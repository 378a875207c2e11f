import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { OrdinalResult } from "../../lib/ordinal/fit.ts";
import { present } from "../../lib/output/result.ts";
import { isFit } from "../../lib/steps/fit.ts";
import { counted, significant } from "../../lib/text.ts";
import { CellPosterior, OrdersAgainstEachOther } from "../panels/gp.tsx";
import { Findings, LinkedFigure, Notes } from "../panels/section.tsx";
import { moveAlongPath } from "../state/results.ts";
import type { PageRun } from "../state/session.ts";
import { CurrentGene } from "./current-gene.tsx";

function PenaltySlider({ path: { lambdas, genesSelected, chosen } }: Pick<OrdinalResult, "path">): VNode {
  // The thumb goes ahead of the refit.
  const [held, setHeld] = useState<number>();
  useEffect(() => {
    if (held === chosen) setHeld(undefined);
  }, [held, chosen]);
  const step = held ?? chosen;
  const text = `λ = ${significant(lambdas[step], 2)}`;
  return (
    <label class="penalty" title="Move along the path to refit with a weaker or stronger penalty.">
      <small>{text}</small>
      <input
        type="range"
        aria-label="Penalty"
        aria-valuetext={`${text}, about ${counted(genesSelected[step], "gene")}`}
        max={lambdas.length - 1}
        value={step}
        onBlur={() => setHeld(undefined)}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          setHeld(valueAsNumber);
          moveAlongPath(Number(lambdas[valueAsNumber].toPrecision(3)));
        }}
      />
    </label>
  );
}

export function FitView({ run }: { run: PageRun }): VNode {
  const { result } = run;
  const { findings, notes, figures } = useMemo(() => present(result), [result]);
  return (
    <>
      <Findings findings={findings} />
      <div class="figures">
        {figures.map((figure) => (
          <LinkedFigure key={figure.id} figure={figure}>
            {result.method === "ordinal" && figure.id === "cross-validation" && <PenaltySlider path={result.path} />}
          </LinkedFigure>
        ))}
        {result.method === "gp" && [
          <CellPosterior result={result} />,
          <OrdersAgainstEachOther run={run} result={result} />,
        ]}
        {isFit(result) && <CurrentGene wide />}
      </div>
      <Notes notes={notes} />
    </>
  );
}
