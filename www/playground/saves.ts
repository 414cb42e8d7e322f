// Storing games as they are played. Each has a slot of its own, and no tab ever writes over what another has played.
import type { RawLevel } from "../../target/bindings/clew.js";
import type { App } from "./app.js";
import { button, byId, download, notify } from "./dom.js";
import { fileName } from "./exports.js";
import { without } from "./state.js";
import * as store from "./store.js";

/** No browser stores a text of this length, so it is not tried after every move. */
const LARGEST = 6e6;
/** How long a save may lag behind play, in milliseconds. A large one waits longer, since storing it takes a while. */
const lagFor = (size: number): number => Math.max(300, size / 1000);

/** A game's slot, and what this tab last saw there. */
interface Place {
  slot: string;
  text: string | null;
}

const playedName = (slot: string): string => slot.replace("save:", "played:");

/** When a game was last played; or else when it began, which its slot's name holds. */
export const playedAt = (slot: string): number =>
  Number(store.readText(playedName(slot)) ?? /\d+/.exec(slot)?.[0] ?? 0);

export function deleteSave(slot: string): void {
  store.remove(slot);
  store.remove(playedName(slot));
}

export function downloadSave(app: App): void {
  const text = app.element.save();
  if (text) download(fileName(app, "save.json"), text);
  else notify("file", "There is no game to save yet. Walk a level first.");
}

/** It fires `saved` on the app after each write, and writes at once on `settle`. */
export function setUpSaves(app: App): void {
  const { element } = app;
  /** By the games' numbers. */
  const places = new Map<number, Place>();
  /** The place of the game whose last moves are not stored yet. */
  let unsaved: Place | undefined;
  let timer = 0;

  /** Notes in the history which game a reload should find at the step that is shown. */
  const note = (slot?: string): void => {
    const { games } = app.state;
    if (app.following || games[element.step] === slot) return;
    app.update({ games: slot ? { ...games, [element.step]: slot } : without(games, String(element.step)) });
  };

  const warn = (text: string): void => {
    if (!byId("notice-saving"))
      notify(
        "saving",
        text,
        button("Download it", () => downloadSave(app)),
      );
  };

  const write = (place: Place, text: string): void => {
    const isStored = store.writeText(place.slot, text);
    place.text = text;
    if (isStored) store.writeText(playedName(place.slot), String(Date.now()));
    if (isStored) notify("saving", "");
    else warn("This browser's storage is full or switched off, so this game is not being saved.");
    app.dispatchEvent(new Event("saved"));
  };

  const flush = (): void => {
    const place = unsaved;
    clearTimeout(timer);
    timer = 0;
    unsaved = undefined;
    if (place && ((element.level?.raw as RawLevel | undefined)?.leastLength() ?? 0) > LARGEST) {
      warn("This level is too large for a browser's storage, so this game is not being saved.");
      return;
    }
    const text = place && element.gameNumber !== null && element.save();
    if (!place || !text) return;
    const stored = store.readText(place.slot);
    if (stored !== null && stored !== place.text) {
      place.slot = store.newSlot("save");
      note(place.slot);
    }
    write(place, text);
  };

  const moved = (): void => {
    const number = element.gameNumber;
    if (number === null) return;
    unsaved = places.get(number) ?? { slot: store.newSlot("save"), text: null };
    places.set(number, unsaved);
    note(unsaved.slot);
    const size = unsaved.text?.length ?? 0;
    if (size < LARGEST) timer ||= window.setTimeout(flush, lagFor(size));
  };

  /** Also stores the clock and the settings, if the save is still this tab's. That never brings a deleted one back. */
  const leave = (): void => {
    if (unsaved) {
      flush();
      return;
    }
    const place = places.get(element.gameNumber ?? 0);
    const text = place?.text && store.readText(place.slot) === place.text && element.save();
    if (place && text && text !== place.text) write(place, text);
  };

  const arrived = (): void => {
    const opened = element.gameNumber;
    places.clear();
    for (const slot of Object.values(app.state.games)) {
      const text = store.readText(slot);
      const number = text === null ? undefined : (opened ?? element.restore(text));
      if (number !== undefined) places.set(number, { slot, text });
    }
    if (opened === null || places.has(opened)) return;
    // A file that was opened is stored at once, so that a reload finds it; but only once.
    const text = element.save();
    const slot = store.names("save:").find((name) => store.readText(name) === text);
    if (slot) places.set(opened, { slot, text });
    moved();
    flush();
  };

  element.addEventListener("clew-move", () => {
    moved();
    // Back at the start, a reload should find no game; the last one keeps its save.
    if (element.gameNumber === null) note();
  });
  for (const type of ["clew-shelve", "clew-leave"]) element.addEventListener(type, flush);
  app.addEventListener("leave", leave);
  app.addEventListener("level", arrived);
  app.addEventListener("settle", flush);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", flush);
}
