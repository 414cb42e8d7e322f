// The list of saved games, and the offer to go on with one.
import { resume } from "../clew.js";
import { counted, make } from "../markup.js";
import type { App } from "./app.js";
import { button, byId, dated, download, notify } from "./dom.js";
import { deleteSave, downloadSave, playedAt } from "./saves.js";
import * as store from "./store.js";

interface Saved {
  slot: string;
  text: string;
  /** `null` if it cannot be read. */
  about: { level: string; levelKey: string; progress: string; isOver: boolean } | null;
}

/** How many of the newest are checked on arrival. */
const CHECKED = 12;

/** Reading one replays it, so that is done again only when it has changed. */
const known = new Map<string, Saved>();

function describe(text: string): Saved["about"] {
  try {
    const game = resume(text);
    const { level, state } = game;
    const isOver = state.finished || (state.won && state.outOfTime);
    const step = JSON.parse(text).view?.step;
    const { columns, rows, cells, rooms, preset } = (level.recipe ?? {}) as Record<string, string | undefined>;
    const size = rooms
      ? `${preset ?? ""} ${rooms} rooms`
      : cells === "polar"
        ? `${rows} rings`
        : rows && `${columns} × ${rows} ${cells}`;
    const about = {
      level: level.recipe
        ? `${level.recipe.generator} “${level.recipe.seed}”${size ? `, ${size.trim()}` : ""}${step === undefined ? "" : ` at step ${step}`}`
        : "a level from a file",
      levelKey: level.key,
      progress: `${isOver ? "won in " : ""}${counted(state.moves, "move")}`,
      isOver,
    };
    level.free();
    game.free();
    return about;
  } catch {
    return null;
  }
}

function inspect(slot: string): Saved {
  const text = store.readText(slot) ?? "";
  const last = known.get(slot);
  const saved = last?.text === text ? last : { slot, text, about: describe(text) };
  known.set(slot, saved);
  return saved;
}

function newestFirst(): string[] {
  const times = store.names("save:").map((slot) => ({ slot, time: playedAt(slot) }));
  return times.sort((a, b) => b.time - a.time).map(({ slot }) => slot);
}

export function setUpSavedGames(app: App): void {
  const section = byId<HTMLDetailsElement>("saves-section");
  /** The levels whose earlier tries are unfolded. */
  const unfolded = new Set<string>();

  const goOn = async ({ slot, text }: Saved): Promise<void> => {
    app.dispatchEvent(new Event("settle"));
    // This tab or another may have played it on since it was listed.
    const latest = store.readText(slot);
    await app.showSave(latest ?? text, latest ? slot : undefined);
    app.element.focus();
  };

  const row = (saved: Saved): HTMLElement => {
    const { slot, text, about } = saved;
    const use = about
      ? button("Continue", () => goOn(saved))
      : button("Download", () => download("clew-unread.save.json", text));
    const forget = button("Delete", () => {
      app.dispatchEvent(new Event("settle"));
      if (confirm("Delete this saved game?")) deleteSave(slot);
      list();
    });
    const title = about ? `${about.level}, ${about.progress}` : "Cannot be read";
    return make("li", {}, make("span", {}, title, make("small", {}, dated(playedAt(slot)))), use, forget);
  };

  const list = (): void => {
    if (!section.open) return;
    const levels = new Map<string, Saved[]>();
    for (const saved of newestFirst().map(inspect)) {
      const key = saved.about?.levelKey ?? saved.slot;
      levels.set(key, [...(levels.get(key) ?? []), saved]);
    }
    const rows: HTMLElement[] = [];
    for (const [key, [last, ...earlier]] of levels) {
      rows.push(row(last));
      if (!earlier.length) continue;
      const summary = make("summary", {}, counted(earlier.length, "earlier game"));
      const tries = make(
        "details",
        { open: unfolded.has(key) },
        summary,
        make("ul", { className: "rows" }, ...earlier.map(row)),
      );
      tries.ontoggle = () => (tries.open ? unfolded.add(key) : unfolded.delete(key));
      rows.push(make("li", {}, tries));
    }
    byId("saves").replaceChildren(...(rows.length ? rows : [make("li", {}, "Games are saved here as you play.")]));
  };

  const offer = (): void => {
    const recent = newestFirst().slice(0, CHECKED).map(inspect);
    if (recent.some(({ about }) => !about))
      notify("unread", "A saved game could not be read; it may come from a newer Clew. It has been left as it is.");
    const underWay = recent.filter(({ about }) => about && !about.isOver);
    if (Object.keys(app.state.games).length || !underWay.length) return;
    const levelKey = app.element.level?.key;
    const best = underWay.find(({ about }) => about?.levelKey === levelKey) ?? underWay[0];
    notify(
      "continue",
      `You have a saved game: ${best.about?.level}, ${best.about?.progress}.`,
      button("Continue", () => goOn(best)),
    );
  };

  section.addEventListener("toggle", list);
  app.addEventListener("saved", list);
  addEventListener("storage", list);
  byId("download-save").onclick = () => downloadSave(app);
  app.addEventListener("change", offer, { once: true });
  app.addEventListener("leave", () => notify("continue", ""));
}
