import { render } from "preact";
import { App } from "./panels/app.tsx";
import { openExample } from "./state/examples.ts";
import "./offline/register.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/results.css";

render(<App />, document.body);

const example = new URLSearchParams(location.search).get("example");
if (example) openExample(example);
