// The panel of options beside the level, and the editor in it.
import { generators } from "../clew.js";
import type { App } from "./app.js";
import { button, byId, notify } from "./dom.js";
import type { Editor } from "./editor.js";
import { fileField, formatOf } from "./fields.js";

/** Returns a way to open a grammar, a piece library or a graph in the editor. */
export function setUpSide(app: App): (kind: string, text: string) => void {
  const [side, section] = [byId("side"), byId<HTMLDetailsElement>("editor-section")];
  const showSide = (shown: boolean): void => {
    side.hidden = !shown;
    byId("toggle-side").ariaExpanded = String(shown);
  };

  let editor: Promise<Editor> | undefined;
  let failures = 0;
  /** The editor is large, so it is fetched only when opened. */
  const withEditor = async (use: (editor: Editor) => void): Promise<void> => {
    // A browser remembers that an address failed, so each new try has another.
    const address = `./playground-editor.js${failures ? `?try=${failures}` : ""}`;
    editor ??= import(address).then((module: typeof import("./editor.js")) => new module.Editor(app));
    const ready = await editor.catch(() => undefined);
    if (ready) {
      notify("editor", "");
      use(ready);
      return;
    }
    editor = undefined;
    failures++;
    notify(
      "editor",
      "The editor could not be downloaded.",
      button("Try again", () => withEditor(use)),
    );
  };

  showSide(matchMedia("(width >= 1000px)").matches);
  byId("toggle-side").onclick = () => showSide(Boolean(side.hidden));
  section.ontoggle = () => {
    if (section.open !== app.state.editing) app.update({ editing: section.open });
    if (!section.open) return;
    showSide(true);
    withEditor(() => section.scrollIntoView());
  };
  let wasEditing = false;
  app.addEventListener("change", () => {
    const { draft, recipe, editing } = app.state;
    const field = fileField(draft?.generator ?? recipe.generator);
    section.hidden = !field;
    // The visitor's click reaches the state a task after it has opened the section.
    if (editing !== wasEditing) section.open = editing;
    wasEditing = editing;
    byId("editor-title").textContent = `Edit the ${field?.name}`;
  });
  byId("settings").onchange = ({ target }) => {
    const { name, value } = target as HTMLSelectElement;
    app.settings.remember({ [name]: value });
    app.update({ settings: { ...app.state.settings, [name]: value } });
  };

  return (kind, text) => {
    const owner = generators().find(({ fields }) => fields.some((field) => formatOf(field) === kind));
    if (!owner) return;
    showSide(true);
    app.update({ editing: true });
    withEditor((opened) => opened.take(owner.name, text));
  };
}
