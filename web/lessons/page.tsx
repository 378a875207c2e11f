import type { VNode } from "preact";
import { problem } from "../state/problem.ts";
import { FigureCard } from "../widgets/figure-card.tsx";
import { Tooltip } from "../widgets/tooltip.tsx";
import { Sliders, Trials } from "./controls.tsx";
import { LESSONS } from "./link.ts";
import { place, shown } from "./state.ts";

function Results(): VNode {
  const { findings = [], figures = [] } = shown.value?.outcome ?? {};
  return (
    <section class="lesson-results" aria-label="Results" aria-busy={shown.value?.place !== place.value}>
      {problem.value && (
        <p class="notice" role="alert">
          {problem.value.error.message}
        </p>
      )}
      {!shown.value && <p class="muted">Starting the engine…</p>}
      <div class="findings" aria-live="polite">
        {findings.map(({ tone, headline, detail }) => (
          <div class={`card ${tone}`}>
            <strong>{headline}</strong>
            {detail}
          </div>
        ))}
      </div>
      <div class="lesson-figures">
        {figures.map((figure) => (
          <FigureCard key={figure.id} figure={figure} />
        ))}
      </div>
    </section>
  );
}

export function LessonPage(): VNode {
  const { lesson } = place.value;
  return (
    <div class="lessons">
      <header>
        <h1>
          <img src="icon.svg" alt="" width={26} height={26} /> celldial lessons
        </h1>
        <nav aria-label="Lessons">
          {LESSONS.map(({ id, name }) => (
            <a href={`?lesson=${id}`} aria-current={id === lesson.id ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <a class="to-app" href="./">
          Analyse your data
        </a>
      </header>
      <main>
        <div class="lesson-text">
          <h2>{lesson.title}</h2>
          <p>{lesson.introduction}</p>
        </div>
        <div class="lesson-controls">
          <Sliders place={place.value} />
          <Trials place={place.value} />
        </div>
        <Results />
      </main>
      <Tooltip />
    </div>
  );
}
