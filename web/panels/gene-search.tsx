import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { showGene } from "../state/gene.ts";
import { ask } from "../state/tasks.ts";

export function GeneSearch({
  label = "Search any gene",
  onPick = showGene,
}: {
  label?: string;
  onPick?(name: string): unknown;
}): VNode {
  const list = useId();
  const [matches, setMatches] = useState<{ id: string; symbol?: string }[]>([]);
  const type = async (event: InputEvent & { currentTarget: HTMLInputElement }): Promise<void> => {
    const text = event.currentTarget.value;
    const chosenFromList = !event.inputType || event.inputType === "insertReplacementText";
    if (chosenFromList && text) await onPick(text);
    else setMatches(text ? await ask(({ analysis }) => analysis.searchGenes(text)).catch(() => []) : []);
  };
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    onPick(String(new FormData(event.currentTarget).get("gene")));
  };
  return (
    <form class="gene-search" onSubmit={submit}>
      <input
        name="gene"
        type="search"
        list={list}
        placeholder={label}
        aria-label={label}
        autocomplete="off"
        required
        onInput={type}
      />
      <datalist id={list}>
        {matches.map(({ id, symbol }) => (
          <option value={symbol ?? id}>{symbol && id}</option>
        ))}
      </datalist>
    </form>
  );
}
