import { renderToString } from "preact-render-to-string";
import { FONT, standalone } from "../figures/figure.tsx";
import { VERSION } from "../version.ts";
import type { Presentation } from "./presentation.ts";

const STYLE = `
body { font: 15px/1.5 ${FONT}; color: #1c2430; max-width: 800px; margin: 2rem auto; padding: 0 1rem }
figure { margin: 2rem 0; break-inside: avoid } svg { max-width: 100%; height: auto }
figcaption, footer { color: #566170 } pre { white-space: pre-wrap; overflow-wrap: anywhere }`;

/** One self-contained page, with no script and no request. */
export function reportHtml({ title, findings, notes, figures, summary }: Presentation): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{title}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <h1>{title}</h1>
        {findings.map(({ headline, detail }) => (
          <p>
            <strong>{headline}</strong> {detail}
          </p>
        ))}
        <ul>
          {notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
        {figures.map((figure) => (
          <figure>
            {standalone(figure)}
            <figcaption>{figure.howToRead}</figcaption>
          </figure>
        ))}
        <h2>Settings and numbers</h2>
        <pre>{JSON.stringify(summary, null, 2)}</pre>
        <footer>Made with celldial {VERSION}.</footer>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
