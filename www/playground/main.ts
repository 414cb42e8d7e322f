import "../clew-element.js";
import { generators, init } from "../clew.js";
import { App } from "./app.js";
import { byId } from "./dom.js";
import type { Editor } from "./editor.js";
import { fileField, formatOf } from "./fields.js";
import { setUpFlowchart } from "./flowchart.js";
import { setUpRecipeForm } from "./recipe-form.js";
import { setUpSaves } from "./saves.js";
import { setUpSettings } from "./settings.js";
import { setUpSharing } from "./share.js";
import { readRecord } from "./store.js";

const query = Object.fromEntries(new URLSearchParams(location.search));
const embedded = "embed" in query;
const app = new App();
const [side, editorSection] = [byId("side"), byId<HTMLDetailsElement>("editor-section")];

function showSide(shown: boolean): void {
  side.hidden = !shown;
  byId("toggle-side").ariaExpanded = String(shown);
}

/** The editor is large, so it is fetched only when opened. */
let editor: Promise<Editor> | undefined;
function openEditor(): Promise<Editor> {
  editor ??= import("./editor.js").then(({ Editor }) => new Editor(app));
  return editor;
}

function setUpPage(): void {
  showSide(matchMedia("(width >= 1000px)").matches || "edit" in query);
  byId("toggle-side").onclick = () => showSide(Boolean(side.hidden));
  setUpRecipeForm(app);
  setUpFlowchart(app);
  setUpSaves(app);
  setUpSharing(app, async (kind, text) => {
    showSide(true);
    editorSection.open = true;
    const owner = generators().find(({ fields }) => fields.some((field) => formatOf(field) === kind));
    if (owner) (await openEditor()).take(owner.name, text);
  });
  editorSection.open = "edit" in query;
  editorSection.ontoggle = async () => {
    app.writeAddress();
    if (!editorSection.open) return;
    await openEditor();
    editorSection.scrollIntoView();
  };
  const offerEditor = (): void => {
    const field = fileField(app.recipe.generator);
    editorSection.hidden = !field;
    byId("editor-title").textContent = `Edit the ${field?.name}`;
  };
  app.addEventListener("change", offerEditor);
  app.element.addEventListener("clew-error", offerEditor);
  for (const { name } of generators()) readRecord(`draft:${name}`);
  app.element.focus();
}

document.body.classList.toggle("embed", embedded);
if (embedded) {
  app.element.removeAttribute("standalone");
  addEventListener("message", ({ source, data }) => {
    if (source === parent && typeof data?.step === "number") app.element.step = data.step;
  });
}
const settings = setUpSettings(app, query, embedded);
app.extras = () => ({
  ...settings(),
  ...(embedded && { embed: "" }),
  ...(editorSection.open && !editorSection.hidden && { edit: "" }),
});

// The element starts when it comes into view, so it stays hidden until it has its recipe.
// If the wasm cannot start, the element says why.
const started = await init().then(
  () => true,
  () => false,
);
if (started) await app.follow();
app.element.hidden = false;
addEventListener("popstate", () => app.follow());
if (started && !embedded) setUpPage();
