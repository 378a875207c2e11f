import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { densityFigure } from "../../lib/figures/densities.tsx";
import { embeddingFigure } from "../../lib/figures/embedding.tsx";
import type { Colouring } from "../../lib/figures/scatter.tsx";
import { cellsByLevel } from "../../lib/output/course.ts";
import { GeneSearch } from "../panels/gene-search.tsx";
import { Findings, LinkedFigure, Notes } from "../panels/section.tsx";
import { BY_GENE, BY_LABEL, BY_PSEUDOTIME, colourBy, currentGene } from "../state/gene.ts";
import { data } from "../state/session.ts";
import { takeSteps } from "../state/steps.ts";
import { Select } from "../widgets/select.tsx";
import { ColourChoice, useColouring } from "./colour-choice.tsx";
import { CurrentGene } from "./current-gene.tsx";
import { Fields, type FitRun, StepForm, useDraft, useFirstVisit, useStep } from "./step.tsx";

export const LARGE_PLOT_HEIGHT = 400;

const FIELDS: Record<string, string[]> = {
  umap: ["embedding", "embedOn", "umapNeighbours"],
  pca: ["embedding", "embedOn"],
  stored: ["embedding"],
};

function useChosenColouring({ result }: FitRun): [choice: string, Colouring] {
  const isColumn = data.value?.overview.columns.some(({ name }) => name === colourBy.value);
  const column = useColouring(isColumn ? colourBy.value : undefined, result);
  const gene = currentGene.value?.of === result ? currentGene.value.profile : undefined;
  const own: Record<string, Colouring | undefined> = useMemo(
    () => ({
      [BY_PSEUDOTIME]: { title: "pseudotime", values: result.cells.pseudotime },
      [BY_LABEL]: cellsByLevel(result),
      [BY_GENE]: gene && { title: gene.name, values: gene.values },
    }),
    [result, gene],
  );
  const choice = isColumn || own[colourBy.value] ? colourBy.value : BY_PSEUDOTIME;
  return [choice, (isColumn ? column : own[choice]) ?? (own[BY_PSEUDOTIME] as Colouring)];
}

export function EmbeddingView({ run }: { run: FitRun }): VNode {
  const { result } = run;
  const outcome = useStep("embedding", run);
  const embedding = run.steps?.embedding;
  const stored = data.value?.overview.embeddings ?? [];
  const [draft, edit] = useDraft(run.recipe.steps?.embedding ?? { embedding: stored.length > 0 ? "stored" : "umap" });
  const update = (): unknown => takeSteps({ embedding: draft });
  useFirstVisit("embedding", run, update);

  const [choice, colouring] = useChosenColouring(run);
  const figure = useMemo(
    () =>
      embedding && {
        ...embeddingFigure("cells", embedding, result.cells.ids, colouring, { height: LARGE_PLOT_HEIGHT }),
        wide: true,
      },
    [embedding, result, colouring],
  );
  const densities = useMemo(() => densityFigure(cellsByLevel(result), result.cells.pseudotime), [result]);
  const gene = currentGene.value?.profile.name;
  return (
    <>
      <StepForm action="Update" outcomes={[outcome]} onSubmit={update}>
        <Fields
          step="embedding"
          names={FIELDS[String(draft.embedding)]}
          values={draft}
          onChange={(changes) => edit({ ...changes, storedName: undefined })}
        />
        {draft.embedding === "stored" && stored.length > 1 && (
          <Select
            label="Name"
            blank="automatic"
            value={draft.storedName as string}
            choices={stored}
            onChange={(storedName) => edit({ storedName })}
          />
        )}
      </StepForm>
      <Findings findings={outcome?.findings ?? []} />
      {figure && (
        <div class="figures">
          <LinkedFigure figure={figure}>
            <ColourChoice
              value={choice}
              own={[[BY_PSEUDOTIME, "pseudotime"], [BY_LABEL, "label"], ...(gene ? [[BY_GENE, gene]] : [])]}
              onChange={(value) => {
                colourBy.value = value;
              }}
            />
            <GeneSearch label="Colour by a gene" />
          </LinkedFigure>
          <LinkedFigure figure={densities} />
          <CurrentGene />
        </div>
      )}
      <Notes notes={outcome?.notes ?? []} />
    </>
  );
}
