// A page that imports this starts only once it is settled that the page will not reload.
import workerUrl from "./service-worker.ts?worker&url";

const RELOAD_MARK = `celldial reloaded ${workerUrl}`;
/** After this long a blank page is worse than one thread. */
const PATIENCE_MILLISECONDS = 4000;
/** Lets the engine download first. */
const HEAD_START_MILLISECONDS = 1000;

const pause = (milliseconds: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Not `serviceWorker.ready`, which may answer with the worker of a site further up the path. */
async function activeWorker(): Promise<ServiceWorker | undefined> {
  const { active, waiting, installing } = await navigator.serviceWorker.register(workerUrl);
  const worker = active ?? waiting ?? installing;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") return undefined;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker ?? undefined;
}

/** Only a page that the worker has served has its headers. The mark stops a second reload if the first did not help. */
async function reloadForThreads(worker: Promise<ServiceWorker | undefined>): Promise<void> {
  const reloaded = sessionStorage.getItem(RELOAD_MARK);
  sessionStorage.removeItem(RELOAD_MARK);
  if (crossOriginIsolated || reloaded || navigator.serviceWorker.controller?.scriptURL === workerUrl) return;
  if (!(await Promise.race([worker, pause(PATIENCE_MILLISECONDS)]))) return;
  sessionStorage.setItem(RELOAD_MARK, "yes");
  location.reload();
  await new Promise(() => {});
}

async function keepForOffline(worker: Promise<ServiceWorker | undefined>): Promise<void> {
  await new Promise(requestAnimationFrame);
  await pause(HEAD_START_MILLISECONDS);
  (await worker)?.postMessage("keep");
}

// A browser may refuse service workers or storage. The page then runs as its host serves it.
if (import.meta.env.PROD) {
  const worker = activeWorker().catch(() => undefined);
  await reloadForThreads(worker).catch(() => {});
  keepForOffline(worker);
}
