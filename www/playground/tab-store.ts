// sessionStorage, for what should outlive a reload but not the tab of the browser.
import { PREFIX } from "./store.js";

/** What this tab of the browser has kept under a name, which outlives a reload. */
export function keptInTab<Kept>(name: string): Record<string, Kept> {
  try {
    return { ...JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "{}") };
  } catch {
    return {};
  }
}

export function keepInTab(name: string, values: object): void {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(values));
  } catch {
    // It may be forbidden or full, and the page works without it.
  }
}

/** Makes a form's values outlive a reload. They are choices about files, not part of the level, so no link has them. */
export function keepForm(form: HTMLFormElement): void {
  const fields = [...form.elements] as HTMLInputElement[];
  const property = (field: HTMLInputElement): "checked" | "value" => (field.type === "checkbox" ? "checked" : "value");
  form.addEventListener("input", () =>
    keepInTab(form.id, Object.fromEntries(fields.map((field) => [field.id || field.name, field[property(field)]]))),
  );
  const kept = keptInTab(form.id);
  for (const field of fields)
    Object.assign(field, { [property(field)]: kept[field.id || field.name] ?? field[property(field)] });
}
