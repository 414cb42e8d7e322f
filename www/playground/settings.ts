import type { Scope } from "../clew.js";
import type { Values } from "./address.js";
import type { App } from "./app.js";
import { byId } from "./dom.js";
import { readRecord, writeRecord } from "./store.js";

const token = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * The settings of play and theme. An address overrides what this browser remembers.
 * Returns what the address should hold: those that are not at their defaults.
 */
export function setUpSettings(app: App, address: Values, embedded: boolean): () => Values {
  const selects = [...byId("settings").querySelectorAll("select")];
  const stored = embedded ? { timer: "off" } : readRecord("settings");
  const [player, visit] = [stored.player ?? token(), token()];
  const values = (): Values => Object.fromEntries(selects.map(({ name, value }) => [name, value]));

  const apply = (): void => {
    const { timer, puzzle, scope, theme } = values();
    app.element.configure({ timer: timer === "on", puzzleSize: Number(puzzle), scope: scope as Scope, player, visit });
    app.element.setAttribute("theme", theme);
    document.documentElement.dataset.theme = theme;
  };
  const remember = (): unknown => embedded || writeRecord("settings", { ...values(), player });

  for (const select of selects) {
    select.value = (address[select.name] ?? stored[select.name] ?? "").trim().toLowerCase();
    select.selectedIndex = Math.max(0, select.selectedIndex);
  }
  apply();
  if (values().scope === "player" && !stored.player) remember();
  byId("settings").onchange = () => {
    apply();
    remember();
    app.writeAddress();
  };
  const isDefault = ({ name, value, selectedIndex }: HTMLSelectElement): boolean =>
    embedded && name === "timer" ? value === "off" : selectedIndex === 0;
  return () =>
    Object.fromEntries(selects.filter((select) => !isDefault(select)).map(({ name, value }) => [name, value]));
}
