/// <reference lib="webworker" />
// Serves each tab one whole build, with the page's headers. It stores only the files that a build's manifest lists.
import { PAGE_HEADERS } from "../../lib/page-headers.ts";
import { Builds } from "./builds.ts";
import { GENERATOR, type Manifest } from "./manifest.ts";
import { deleteEverything, readFile, SITE } from "./stored-files.ts";

declare const self: ServiceWorkerGlobalScope;

/** How long a new tab waits for an update before it takes the stored build. */
const PATIENCE_MILLISECONDS = 2500;

let opened: Promise<Builds> | undefined;
let retired = false;

function openBuilds(): Promise<Builds> {
  opened ??= Builds.open();
  return opened;
}

const openClients = async (includeUncontrolled: boolean): Promise<string[]> =>
  (await self.clients.matchAll({ type: "all", includeUncontrolled }))
    .filter(({ url }) => url.startsWith(SITE))
    .map(({ id }) => id);

/** The file of a build that a URL names. Some hosts drop the ending of a page. */
function pathIn({ files }: Manifest, url: string): string | undefined {
  const [path] = url.slice(SITE.length).split(/[?#]/);
  return [path, `${path}.html`, `${path}index.html`].find((name) => Object.hasOwn(files, name));
}

function withHeaders(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(PAGE_HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

/** Otherwise a port of localhost would show celldial for ever, whatever else is served there later. */
async function retireIfReplaced(): Promise<void> {
  const page = await fetch(SITE, { cache: "no-store" });
  if (!page.ok || (await page.text()).includes(`content="${GENERATOR}"`)) return;
  retired = true;
  await Promise.all([self.registration.unregister(), deleteEverything()]);
}

async function followHost(builds: Builds): Promise<void> {
  const answer = await builds.check();
  if (answer === "missing") await retireIfReplaced().catch(() => {});
  // The first download waits for the first paint.
  else if (builds.current && builds.outdated) await builds.update();
}

async function respond(event: FetchEvent): Promise<Response> {
  const { request, clientId, resultingClientId } = event;
  const builds = await openBuilds();
  const navigating = request.mode === "navigate";
  if (navigating) {
    const following = followHost(builds);
    event.waitUntil(following);
    const patience = new Promise((resolve) => builds.current && setTimeout(resolve, PATIENCE_MILLISECONDS));
    await Promise.race([following, patience]);
  }
  const owner = builds.all.find((build) => pathIn(build, request.url));
  if (retired || !owner) return fetch(request);

  const build = (!navigating && builds.of(clientId)) || builds.current;
  if (build && resultingClientId) builds.pin(resultingClientId, build);
  if (navigating) event.waitUntil(openClients(false).then((open) => builds.prune(open)));
  else if (resultingClientId) event.waitUntil(builds.save());
  if (!build) return withHeaders(await fetch(request));

  // Not every browser tells whose worker asks. A script is named after its content, so any build's copy is right.
  const source = pathIn(build, request.url) ? build : owner;
  const path = pathIn(source, request.url) as string;
  return withHeaders(await readFile(path, source.files[path]));
}

/** Stores the host's build, and takes over the tabs that were loaded straight from the host. */
async function keep(): Promise<void> {
  const builds = await openBuilds();
  if ((await builds.check()) !== "found" || !(await builds.update())) return;
  for (const client of await openClients(true)) if (!builds.of(client)) builds.pin(client, builds.current as Manifest);
  await builds.save();
  await self.clients.claim();
}

// The worker belongs to no one build, so a newer one can take over at once.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("message", (event) => event.waitUntil(keep()));
self.addEventListener("fetch", (event) => {
  if (!retired && event.request.method === "GET" && event.request.url.startsWith(SITE))
    event.respondWith(respond(event));
});
