// What the page says of the level that it shows: its title, its summary and its warnings.
import type { App } from "./app.js";
import { byId, notify } from "./dom.js";
import { generatorNamed } from "./fields.js";

export function setUpAboutLevel(app: App): void {
  app.addEventListener("level", () => {
    const { file, recipe, isEdit } = app.state;
    const { level } = app.element;
    const summary = byId("summary");
    for (const topic of ["file", "left"]) notify(topic, "");
    if (file) {
      document.title = "Clew";
      summary.textContent = isEdit || app.edited ? "This level has been edited." : "This level came from a file.";
    } else {
      document.title = `${generatorNamed(recipe.generator)?.title} “${recipe.seed}” · Clew`;
      summary.textContent = "";
      // In a task of its own: a labyrinth's summary measures a route, once for the page and the element.
      setTimeout(() => level === app.element.level && level && summary.append(level.summary()));
    }
    const [warning, ...others] = level?.warnings ?? [];
    notify("warnings", warning ? `${warning}${others.length ? ` There are ${others.length} more.` : ""}` : "");
  });
}
