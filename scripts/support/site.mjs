import { spawn } from "node:child_process";
import { once } from "node:events";
import { root } from "./process.mjs";

/** Starts `celldial serve` on a free port. */
export async function serveSite() {
  const server = spawn(process.execPath, ["dist/cli.js", "serve", "--port", "0"], {
    cwd: root,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: /http\S+/.exec(line)[0], stop: () => server.kill() };
}
