import type { Manifest } from "./manifest.ts";

/** The worker's own folder. Sites on one origin share their cache storage, so it is part of the cache's name. */
export const SITE = new URL(".", location.href).href;
const CACHE_NAME = `celldial ${SITE}`;
const RECORD_KEY = `${SITE}?record`;

const openCache = (): Promise<Cache> => caches.open(CACHE_NAME);

/** Files are stored by their content, so builds share those that did not change and never overwrite each other's. */
const keyOf = (path: string, integrity: string): string => `${SITE}${path}?${encodeURIComponent(integrity)}`;

/** Fails unless the host has these very bytes. The second try goes past a stale copy in the browser's HTTP cache. */
const fetchExactly = (path: string, integrity: string): Promise<Response> =>
  fetch(SITE + path, { integrity }).catch(() => fetch(SITE + path, { integrity, cache: "reload" }));

export async function readFile(path: string, integrity: string): Promise<Response> {
  return (await (await openCache()).match(keyOf(path, integrity))) ?? fetchExactly(path, integrity);
}

/** Tells whether the build is now whole. What did arrive stays, for the next attempt. */
export async function storeBuild({ files }: Manifest): Promise<boolean> {
  const cache = await openCache();
  const outcomes = await Promise.allSettled(
    Object.entries(files).map(async ([path, integrity]) => {
      const key = keyOf(path, integrity);
      if (!(await cache.match(key))) await cache.put(key, await fetchExactly(path, integrity));
    }),
  );
  return outcomes.every(({ status }) => status === "fulfilled");
}

/** `builds` is asked last, so that a download that starts meanwhile is spared. */
export async function deleteAllBut(builds: () => Manifest[]): Promise<void> {
  const cache = await openCache();
  const stored = await cache.keys();
  const wanted = new Set(builds().flatMap(({ files }) => Object.entries(files).map((file) => keyOf(...file))));
  await Promise.all(stored.filter(({ url }) => url !== RECORD_KEY && !wanted.has(url)).map((key) => cache.delete(key)));
}

export const deleteEverything = (): Promise<boolean> => caches.delete(CACHE_NAME);

export const readRecord = async (): Promise<unknown> => (await (await openCache()).match(RECORD_KEY))?.json();
export const writeRecord = async (record: object): Promise<void> =>
  (await openCache()).put(RECORD_KEY, Response.json(record));
