import "../clew-element.js";
import { init } from "../clew.js";
import { setUpAboutLevel } from "./about-level.js";
import { App } from "./app.js";
import { setUpBook } from "./book.js";
import { setUpChanging } from "./change.js";
import { setUpFlowchart } from "./flowchart.js";
import { setUpRecipeForm } from "./recipe-form.js";
import { setUpReview } from "./review.js";
import { setUpSavedGames } from "./saved-games.js";
import { setUpSaves } from "./saves.js";
import { setUpSharing } from "./share.js";
import { setUpSide } from "./side.js";
import { setUpTabs } from "./tabs.js";

const app = new App();
const { element } = app;

function setUpPage(): void {
  setUpTabs(app);
  setUpRecipeForm(app);
  setUpAboutLevel(app);
  setUpReview(app);
  setUpChanging(app);
  setUpFlowchart(app);
  setUpBook(app);
  setUpSaves(app);
  setUpSavedGames(app);
  setUpSharing(app, setUpSide(app));
  // After a click, the arrow keys should walk. Someone tabbing through the page keeps their place.
  const refocus = ({ detail, target }: MouseEvent): void => {
    if (detail && (target as Element).closest(":is(button, summary):not(dialog *, #findings *)")) element.focus();
  };
  addEventListener("click", refocus, { capture: true });
}

/** The parent of a frame may send a step before the level is there. */
function takeSteps(): void {
  let wanted: number | undefined;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data?.step !== "number") return;
    if (element.level) element.step = data.step;
    else wanted = data.step;
  });
  const catchUp = (): void => {
    if (wanted !== undefined) element.step = wanted;
  };
  app.addEventListener("level", catchUp, { once: true });
}

document.body.classList.toggle("embed", app.embedded);
if (app.embedded) {
  element.removeAttribute("standalone");
  takeSteps();
}

// The element starts when it comes into view, so it stays hidden until it has its level.
// If the wasm cannot start, the element says why.
const started = await init().then(
  () => true,
  () => false,
);
if (started) {
  if (!app.embedded) setUpPage();
  addEventListener("popstate", () => app.follow());
  app.follow();
}
element.hidden = false;
if (!app.embedded) element.focus();
