import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { FONT, standalone } from "../figures/figure.tsx";
import { VERSION } from "../version.ts";
import type { methodsOf } from "./methods-text.ts";
import type { Presentation } from "./presentation.ts";
import { TableView } from "./table-view.tsx";

const STYLE = `
body { font: 15px/1.5 ${FONT}; color: #1c2430; max-width: 800px; margin: 2rem auto; padding: 0 1rem }
figure { margin: 2rem 0; break-inside: avoid } svg { max-width: 100%; height: auto }
figcaption, caption, footer, .notes { color: #566170 } pre { white-space: pre-wrap; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-size: 12.5px; margin: 1.5rem 0 } caption { text-align: left }
th, td { text-align: left; padding: 3px 8px 3px 0; border-top: 1px solid #d9dee5; vertical-align: top }
td { overflow-wrap: break-word } .number { white-space: nowrap } h2 { margin-top: 2.5rem }`;

function Section({ presentation: { findings, notes, figures, excerpts = {} } }: { presentation: Presentation }): VNode {
  return (
    <section>
      {findings.map(({ headline, detail }) => (
        <p>
          <strong>{headline}</strong> {detail}
        </p>
      ))}
      {notes.map((note) => (
        <p class="notes">{note}</p>
      ))}
      {figures.map((figure) => (
        <figure>
          {standalone(figure)}
          <figcaption>{figure.howToRead}</figcaption>
        </figure>
      ))}
      {Object.entries(excerpts).map(([name, table]) => (
        <TableView table={table()} caption={`From ${name}`} />
      ))}
    </section>
  );
}

/** One self-contained page, with no script and no request. */
export function reportHtml(
  [main, ...steps]: Presentation[],
  { text, citations }: ReturnType<typeof methodsOf>,
  summary: object,
): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{main.title}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <main>
          <h1>{main.title}</h1>
          <Section presentation={main} />
          {steps.map((step) => [<h2>{step.title}</h2>, <Section presentation={step} />])}
          <h2>Methods</h2>
          <p>{text}</p>
          {citations.map((citation) => (
            <p class="notes">{citation}</p>
          ))}
          <h2>Settings and numbers</h2>
          <pre>{JSON.stringify(summary, null, 2)}</pre>
        </main>
        <footer>Made with celldial {VERSION}.</footer>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
