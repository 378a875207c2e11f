import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { levelColour, UNLABELLED_COLOUR } from "../../lib/figures/palette.ts";
import type { Levels } from "../../lib/labels/levels.ts";
import { grouped } from "../../lib/text.ts";
import { excludeLevel, includeLevel, mergeWithNext, moveLevel } from "../state/level-edits.ts";

function Action({
  symbol,
  label,
  disabled,
  act,
}: {
  symbol: string;
  label: string;
  disabled?: boolean;
  act(): void;
}): VNode {
  return (
    <button type="button" class="quiet" title={label} aria-label={label} disabled={disabled} onClick={act}>
      {symbol}
    </button>
  );
}

/** The steps of the time course, to drag into order, merge or exclude. */
export function LevelList({ levels, excluded, editable }: Levels & { editable: boolean }): VNode {
  const [dragged, setDragged] = useState<number>();
  const last = levels.length - 1;
  return (
    <ol class="levels" aria-label="Labels in order">
      {levels.map((level, index) => (
        <li
          key={level.name}
          draggable={editable}
          class={dragged === index ? "dragged" : ""}
          onDragStart={() => setDragged(index)}
          onDragEnd={() => setDragged(undefined)}
          onDragOver={(event) => dragged !== undefined && event.preventDefault()}
          onDrop={() => dragged !== undefined && moveLevel(levels, dragged, index)}
        >
          <i style={{ background: levelColour(index, levels.length) }} />
          <span title={level.name}>{level.name}</span>
          <small>{grouped(level.cells)}</small>
          {editable && (
            <>
              <Action
                symbol="↑"
                label={`Move ${level.name} earlier`}
                disabled={index === 0}
                act={() => moveLevel(levels, index, index - 1)}
              />
              <Action
                symbol="↓"
                label={`Move ${level.name} later`}
                disabled={index === last}
                act={() => moveLevel(levels, index, index + 1)}
              />
              <Action
                symbol="+"
                label={`Merge ${level.name} with the next`}
                disabled={index === last}
                act={() => mergeWithNext(levels, index)}
              />
              <Action symbol="×" label={`Exclude ${level.name}`} act={() => excludeLevel(level)} />
            </>
          )}
        </li>
      ))}
      {excluded.map((level) => (
        <li key={level.name} class="excluded">
          <i style={{ background: UNLABELLED_COLOUR }} />
          <span>{level.name}</span>
          <small>{grouped(level.cells)}</small>
          <Action symbol="Include" label={`Include ${level.name}`} act={() => includeLevel(level)} />
        </li>
      ))}
    </ol>
  );
}
