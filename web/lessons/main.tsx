import { render } from "preact";
import "../offline/register.ts";
import "../styles/base.css";
import "../styles/layout.css";
import "../styles/controls.css";
import "../styles/results.css";
import "./lessons.css";
import { LessonPage } from "./page.tsx";
import { moveTo, place } from "./state.ts";

document.title = `${place.value.lesson.title} · celldial`;
render(<LessonPage />, document.body);
moveTo(place.value);
