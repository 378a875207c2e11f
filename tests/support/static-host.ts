import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** A static host that sets no headers, serves `folder` under `prefix`, and lists the requests that it gets. */
export async function serveFolder(folder, prefix = "") {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers });
    if (url.startsWith(prefix)) files(Object.assign(request, { url: url.slice(prefix.length) }), response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${server.address().port}${prefix}/`,
    requests,
    stop: () => server.close().closeAllConnections(),
  };
}
