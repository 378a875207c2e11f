/** Runs in a page: the files of its site's manifest that are not in the browser's caches. */
export async function filesNotStored() {
  const { files } = await (await fetch("build.json", { cache: "no-store" })).json();
  const stored = await Promise.all(Object.keys(files).map((path) => caches.match(path, { ignoreSearch: true })));
  return Object.keys(files).filter((_, index) => !stored[index]);
}
