import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { quote, quoteSome } from "../text.ts";
import type { Layer } from "./grid.ts";

/** One of the matrices that describe the same cells. */
export function chooseLayer(choices: string[], usual: string | undefined, { layer }: InputSettings): Layer {
  const chosen =
    choices.find((name) => name === layer) ?? choices.find((name) => name.toLowerCase() === layer?.toLowerCase());
  if (chosen) return { value: chosen, reason: "as you chose", choices };
  if (layer === undefined && choices.length === 1) return { value: choices[0], reason: "it is the only one", choices };
  if (layer === undefined && usual && choices.includes(usual))
    return { value: usual, reason: "it is the main one", choices };
  const problem = layer === undefined ? "There are several matrices" : `There is no layer ${quote(layer)}, only`;
  throw new CelldialError("ambiguous-input", `${problem}: ${quoteSome(choices, 12)}.`, {
    remedy: { option: "layer", choices },
  });
}
