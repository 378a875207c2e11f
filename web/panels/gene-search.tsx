import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { showGene } from "../state/results.ts";
import { ask } from "../state/tasks.ts";

export function GeneSearch(): VNode {
  const [matches, setMatches] = useState<{ id: string; symbol?: string }[]>([]);
  const type = async (event: InputEvent & { currentTarget: HTMLInputElement }): Promise<void> => {
    const text = event.currentTarget.value;
    const chosenFromList = !event.inputType || event.inputType === "insertReplacementText";
    if (chosenFromList && text) await showGene(text);
    else setMatches(text ? await ask(({ analysis }) => analysis.searchGenes(text)).catch(() => []) : []);
  };
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    showGene(String(new FormData(event.currentTarget).get("gene")));
  };
  return (
    <form class="gene-search" onSubmit={submit}>
      <input
        name="gene"
        type="search"
        list="gene-matches"
        placeholder="Search any gene"
        aria-label="Search any gene"
        autocomplete="off"
        required
        onInput={type}
      />
      <datalist id="gene-matches">
        {matches.map(({ id, symbol }) => (
          <option value={symbol ?? id}>{symbol && id}</option>
        ))}
      </datalist>
    </form>
  );
}
