import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const WAIT_MILLISECONDS = 60_000;

async function addressOf(driver) {
  for await (const line of createInterface(driver.stdout)) {
    const [, address] = /Listening on (\S+)/.exec(line) ?? [];
    if (address) return `http://${address}`;
  }
  throw new Error("geckodriver did not start.");
}

/** Headless Firefox with a new profile, over classic WebDriver: Playwright drives only a Firefox of its own. */
export async function launchFirefox({ binary, driver: program }) {
  const driver = spawn(program, ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const address = await addressOf(driver);
  driver.stdout.resume();
  const send = async (path, body, method = "POST") => {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${address}/session${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const alwaysMatch = {
    "moz:firefoxOptions": { binary, args: ["-headless", "--width=1280", "--height=800"] },
    timeouts: { implicit: WAIT_MILLISECONDS },
  };
  const { sessionId } = await send("", { capabilities: { alwaysMatch } }).catch((error) => {
    driver.kill();
    throw error;
  });
  const command = (path, body = {}) => send(`/${sessionId}${path}`, body);
  const find = async (value, using = "css selector") => Object.values(await command("/element", { using, value }))[0];
  return {
    goto: (url) => command("/url", { url }),
    waitFor: find,
    evaluate: (work) => command("/execute/sync", { script: `return (${work})()`, args: [] }),
    giveFiles: async (paths) => command(`/element/${await find("input[type=file]")}/value`, { text: paths.join("\n") }),
    press: async (name) =>
      command(`/element/${await find(`//button[normalize-space()="${name}" and not(@disabled)]`, "xpath")}/click`),
    close: () => send(`/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()),
  };
}
