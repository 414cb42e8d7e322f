// Each game that is played has a slot of its own, so no tab ever writes over another's.
import { resume } from "../clew.js";
import type { App } from "./app.js";
import { button, byId, counted, download, make, notify } from "./dom.js";
import { fileName } from "./share.js";
import * as store from "./store.js";

interface Saved {
  slot: string;
  text: string;
  /** `null` if it cannot be read. */
  about: { title: string; levelKey: string; finished: boolean } | null;
}

/** How many of the newest are checked on arrival. */
const CHECKED = 8;
/** No browser stores a text of this length, so it is not tried twice. */
const LARGEST = 6e6;
/** How long a save may lag behind play, in milliseconds. A large one waits longer, since storing it takes a while. */
const lagFor = (size: number): number => Math.max(300, size / 1000);

function inspect(slot: string): Saved {
  const text = store.readText(slot) ?? "";
  try {
    const game = resume(text);
    const { level, state } = game;
    const name = level.recipe ? `${level.recipe.generator} “${level.recipe.seed}”` : "a level from a file";
    const about = { title: `${name}, ${counted(state.moves, "move")}`, levelKey: level.key, finished: state.finished };
    level.free();
    game.free();
    return { slot, text, about };
  } catch {
    return { slot, text, about: null };
  }
}

const newestFirst = (): string[] => store.names("save:").sort().reverse();

export function setUpSaves(app: App): void {
  const { element } = app;
  let slot: string | null = null;
  /** The save that this game went on from. It goes once this game is stored, unless another tab has played it on. */
  let source: Saved | null = null;
  let pending = 0;
  let step = -1;
  let size = 0;

  const write = (): void => {
    clearTimeout(pending);
    pending = 0;
    const text = element.save();
    if (!text) return;
    slot ??= `save:${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
    const stored = store.writeText(slot, text);
    if (stored && source && store.readText(source.slot) === source.text) store.remove(source.slot);
    if (stored) source = null;
    size = text.length;
    if (stored || !byId("notice-saving"))
      notify(
        "saving",
        stored ? "" : "This browser's storage is full or switched off, so this game is not being saved.",
        button("Download it", downloadSave),
      );
    list();
  };
  const flush = (): unknown => pending && write();

  const downloadSave = (): void => {
    const text = element.save();
    if (text) download(fileName(app, "save.json"), text);
    else notify("file", "There is no game to save yet. Walk a level first.");
  };

  const goOn = async (saved: Saved): Promise<void> => {
    flush();
    notify("continue", "");
    // Another tab may have played it on since it was listed.
    const latest = { ...saved, text: store.readText(saved.slot) ?? saved.text };
    await app.open(latest.text, "clew-save").catch(() => {});
    source = latest;
    element.focus();
  };

  const list = (): void => {
    if (!byId<HTMLDetailsElement>("saves-section").open) return;
    const row = (saved: Saved): HTMLElement => {
      const use = saved.about
        ? button("Continue", () => goOn(saved))
        : button("Download", () => download("clew-unread.save.json", saved.text));
      const forget = button("Delete", () => {
        if (confirm("Delete this saved game?")) store.remove(saved.slot);
        list();
      });
      return make("li", {}, make("span", {}, saved.about?.title ?? "Cannot be read"), use, forget);
    };
    const rows = newestFirst().map(inspect).map(row);
    byId("saves").replaceChildren(...(rows.length ? rows : [make("li", {}, "Games are saved here as you play.")]));
  };

  element.addEventListener("clew-move", () => {
    // A restart, or a walk of another step, is another game; the one before keeps its save.
    if (element.step !== step || element.player?.moves === 0) slot = source = null;
    step = element.step;
    if (element.player?.moves && !pending && size < LARGEST) pending = window.setTimeout(write, lagFor(size));
  });
  element.addEventListener("clew-leave", flush);
  app.addEventListener("change", () => {
    [slot, source, step, size] = [null, null, element.step, 0];
  });
  addEventListener("pagehide", () => (slot || pending ? write() : undefined));
  document.addEventListener("visibilitychange", flush);
  byId("saves-section").addEventListener("toggle", list);
  byId("download-save").onclick = downloadSave;

  const offer = (): void => {
    const recent = newestFirst().slice(0, CHECKED).map(inspect);
    if (recent.some(({ about }) => !about))
      notify("unread", "A saved game could not be read; it may come from a newer Clew. It has been left as it is.");
    const levelKey = recent.length ? element.level?.key : "";
    const best =
      recent.find(({ about }) => about && about.levelKey === levelKey) ??
      recent.find(({ about }) => about && !about.finished);
    if (best)
      notify(
        "continue",
        `You have a saved game: ${best.about?.title}.`,
        button("Continue", () => goOn(best)),
      );
  };
  element.ready.then(offer, offer);
}
