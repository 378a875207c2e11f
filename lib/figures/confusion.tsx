import { sum } from "d3-array";
import { counted, percent } from "../text.ts";
import type { Figure } from "./figure.tsx";
import { FALLING_COLOUR } from "./palette.ts";
import { panel, pixels, textWidth } from "./panel.tsx";

/** `counts` has a row for each given label and a column for each predicted one. */
export function confusionFigure(names: string[], counts: number[][], predictedNames = names): Figure {
  const size = names.length;
  return {
    id: "confusion",
    title: "Held-out cells: given and predicted label",
    howToRead:
      "Cells on the diagonal were placed rightly by a fit that never saw their label. Shade is the share of the row.",
    table: () => ({
      label: names.flatMap((name) => predictedNames.map(() => name)),
      predicted_label: names.flatMap(() => predictedNames),
      cells: counts.flat(),
    }),
    draw(width) {
      const height = Math.max(320, 16 * size + 50);
      const [named, predictedNamed] = [names, predictedNames].map((own) =>
        own.map((text, level) => ({ value: level + 0.5, text })),
      );
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain: [0, predictedNames.length], label: "Predicted label", named: predictedNamed },
        { domain: [size, 0], label: "Given label", named },
      );
      const [tileWidth, tileHeight] = [plot.width / predictedNames.length, plot.height / size];
      const tiles = counts.flatMap((row, given) =>
        row.map((count, predicted) => {
          const share = count / (sum(row) || 1);
          const tip = `${counted(count, "cell")} of ${names[given]} placed in ${predictedNames[predicted]} (${percent(share)})`;
          return (
            <g transform={`translate(${pixels(plot.x(predicted))} ${pixels(plot.y(given))})`} data-tip={tip}>
              <rect
                width={pixels(tileWidth - 1.5)}
                height={pixels(tileHeight - 1.5)}
                rx={2}
                fill={FALLING_COLOUR}
                fill-opacity={(0.05 + 0.75 * share).toFixed(2)}
              />
              {count > 0 && textWidth(String(count)) < tileWidth && (
                <text x={pixels(tileWidth / 2)} y={pixels(tileHeight / 2 + 3.5)} text-anchor="middle">
                  {count}
                </text>
              )}
            </g>
          );
        }),
      );
      return { height, content: <g>{[plot.axes, tiles]}</g> };
    },
  };
}
