import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { linkTo, type Place, placeIn } from "./link.ts";
import { moveTo } from "./state.ts";

function CopyLink({ place }: { place: Place }): VNode {
  const link = new URL(linkTo(place), location.href).href;
  const [last, setLast] = useState<{ link: string; message: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setLast({ link, message: "Copied." });
    } catch {
      setLast({ link, message: "Copy it from the address bar." });
    }
  };
  return (
    <div class="actions">
      <button type="button" onClick={copy}>
        Copy link
      </button>
      <button type="button" onClick={() => moveTo(placeIn(place.lesson, {}))}>
        Reset
      </button>
      <small role="status">{last?.link === link && last.message}</small>
    </div>
  );
}

export function Sliders({ place }: { place: Place }): VNode {
  const { lesson, settings } = place;
  return (
    <section class="card" aria-label="Settings">
      {Object.entries(lesson.sliders).map(([name, { label, stops, unit = "" }]) => (
        <div class="lesson-slider">
          <label for={name}>{label}</label>
          <strong aria-hidden="true">{settings[name] + unit}</strong>
          <input
            id={name}
            type="range"
            max={stops.length - 1}
            value={stops.indexOf(settings[name])}
            aria-valuetext={settings[name] + unit}
            onInput={({ currentTarget }) =>
              moveTo({ lesson, settings: { ...settings, [name]: stops[currentTarget.valueAsNumber] } })
            }
          />
        </div>
      ))}
      <CopyLink place={place} />
    </section>
  );
}

export function Trials({ place }: { place: Place }): VNode {
  const { lesson } = place;
  return (
    <section class="card lesson-trials" aria-labelledby="trials">
      <h3 id="trials">Things to try</h3>
      <ol>
        {lesson.trials.map(({ action, settings, effect }) => {
          const target = placeIn(lesson, settings);
          return (
            <li>
              <button type="button" aria-current={linkTo(target) === linkTo(place)} onClick={() => moveTo(target)}>
                {action}
              </button>
              <p>{effect}</p>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
