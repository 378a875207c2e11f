import { render } from "preact";
import { App } from "./panels/app.tsx";
import { openExample } from "./state/examples.ts";
import { startKeeping } from "./state/storage.ts";
import "./offline/register.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/results.css";
import "./styles/steps.css";

render(<App />, document.body);

const example = new URLSearchParams(location.search).get("example");
startKeeping().then((restored) => {
  if (example && !restored) openExample(example);
});
