// Seeded random visits. After each action no game and no text is lost, an entry of the history gives what it gave, and
// the address gives what is on screen. CLEW_VISITS=100 tries more.
import { createHash } from "node:crypto";
import { RNG } from "rot-js";
import {
  clew,
  dropFile,
  editorText,
  expect,
  frames,
  openLevel,
  openSection,
  press,
  ready,
  retype,
  rowOfRooms,
  stored,
  test,
} from "./fixtures.mjs";

const VISITS = Number(process.env.CLEW_VISITS ?? 4);
const ACTIONS_A_VISIT = 30;

const screenOf = async (page) => {
  const { level, ...view } = await page.locator("clew-level").evaluate((element) => ({
    level: element.shown.key + JSON.stringify(element.shown),
    steps: element.level.steps,
    mode: element.getAttribute("mode"),
    pressed: [...element.shadowRoot.querySelectorAll("#bar [aria-pressed=true]")].map(({ name }) => name),
    timer: document.getElementById("timer").value,
  }));
  return { level: createHash("sha1").update(level).digest("hex"), ...view };
};

/** The level and the moves of a save. */
const gameIn = (save) => {
  const { level, moves } = JSON.parse(save);
  return `${createHash("sha1").update(JSON.stringify(level)).digest("hex")} ${moves}`;
};

class Visit {
  games = new Set();
  texts = new Set();
  /** What each entry of the history last showed, by its key. */
  entries = new Map();

  constructor(page, seed) {
    Object.assign(this, { page, seed, random: RNG.clone().setSeed(seed + 1), count: 0 });
  }

  get level() {
    return this.page.locator("clew-level");
  }

  pick(list) {
    return this.random.getItem(list);
  }

  async pressIfThere(name) {
    const buttons = await this.page.getByRole("button", { name }).all();
    if (buttons.length) await this.pick(buttons).click();
  }

  async game() {
    const save = await this.level.evaluate((element) => element.player.moves && element.save());
    return save ? gameIn(save) : "";
  }

  async text() {
    return (await this.page.locator(".cm-content").isVisible()) ? editorText(this.page) : undefined;
  }

  async travel(way) {
    if (!(await this.page.evaluate((way) => navigation[`canGo${way}`], way))) return false;
    await this.page[`go${way}`]();
    return true;
  }

  async settle() {
    await ready(this.page);
    if (await this.level.evaluate(({ playing }) => playing)) await this.level.press("Space");
    // The editor and the saves each wait a moment for more.
    await this.page.waitForTimeout(400);
    await ready(this.page);
  }

  async check(witness, hasReturned) {
    const { page } = this;
    const values = await stored(page);
    const all = (kind) =>
      Object.keys(values)
        .filter((key) => key.startsWith(`clew:${kind}`))
        .map((key) => values[key]);
    const [saves, drafts] = [all("save").map(gameIn), all("draft").map((record) => JSON.parse(record).text)];
    expect(
      [...this.games].filter((game) => !saves.some((save) => save.startsWith(game))),
      "games lost",
    ).toEqual([]);
    expect([...this.texts].filter((text) => !drafts.includes(text)).length, "texts lost").toBe(0);

    const [key, screen] = [await page.evaluate(() => navigation.currentEntry.key), await screenOf(page)];
    const now = { level: screen.level, mode: screen.mode, text: await this.text() };
    const [then, game] = [this.entries.get(key), await this.game()];
    if (hasReturned && then) {
      expect(now, "what the entry shows").toEqual(then.shown);
      if (then.game && screen.mode === "play")
        expect(game.slice(0, then.game.length), "the entry's game").toBe(then.game);
    }
    this.entries.set(key, { shown: now, game });

    await witness.goto("about:blank");
    await witness.goto(page.url());
    await ready(witness);
    expect(await screenOf(witness), "what the address gives").toEqual(screen);
  }
}

/** Those that return to an entry of the history give `true`. */
const ACTIONS = {
  async walk(visit) {
    await visit.pressIfThere(/^Walk (it|step)/);
    await visit.level.focus();
    for (let moves = 0; moves < 3; moves++) {
      const exits = await visit.level.evaluate(({ state }) => state.exits);
      await press(visit.page, [visit.pick(exits)]);
    }
    const game = await visit.game();
    if (game) visit.games.add(game);
  },
  async edit(visit) {
    const before = await visit.text();
    if (before === undefined) return;
    // Rules with a typo, with only a space more, or with another text.
    const typed = visit.pick([
      `${before}x`,
      `${before} `,
      before.replace(/[x ]*$/, "").replace(/"about": ?"/, "$&More. "),
    ]);
    const key = await visit.page.evaluate(() => navigation.currentEntry.key);
    await retype(visit.page, typed);
    // Mending a typo leaves the entry with the rules that its level was made from.
    if (/x *$/.test(before)) visit.entries.delete(key);
    visit.texts.delete(before);
    visit.texts.add(typed);
  },
  async openRules(visit) {
    const text = JSON.stringify({ ...clew.presets().classic, about: `File ${visit.count++}.` }).replace("{", "{\n  ");
    await dropFile(visit.page, "rules.json", text);
    await expect.poll(() => visit.text()).toBe(text);
    visit.texts.add(text);
  },
  openLevel: (visit) => openLevel(visit.page, rowOfRooms([[], [], [], [], []], { id: `row-${visit.count++}` })),
  choose: (visit) => visit.pressIfThere(/^(Go to the first step|Make it step)/),
  async step(visit) {
    await visit.pressIfThere("Watch it grow");
    const slider = visit.page.getByRole("slider");
    if (await slider.count()) await slider.fill(visit.pick(["1", "4", await slider.getAttribute("max")]));
  },
  button: (visit) => visit.pressIfThere(/^(Restart|Fog|Solution)/),
  newLevel: (visit) => visit.pressIfThere(/^(New level|Dungeon|Labyrinth)/),
  async goOn(visit) {
    if (!(await visit.page.locator("#saves-section[open]").count())) await openSection(visit.page, "Saved games");
    await frames(visit.page);
    await visit.pressIfThere("Continue");
  },
  back: (visit) => visit.travel("Back"),
  forward: (visit) => visit.travel("Forward"),
  async backAndForward(visit) {
    return (await visit.travel("Back")) && visit.travel("Forward");
  },
  reload: async (visit) => Boolean(await visit.page.reload()),
  async secondTab(visit) {
    const first = visit.page;
    visit.page = await first.context().newPage();
    await visit.page.goto(first.url());
    await visit.settle();
    for (const act of [ACTIONS.goOn, ACTIONS.walk, ACTIONS.edit]) {
      await act(visit);
      await visit.settle();
    }
    await visit.page.close();
    visit.page = first;
  },
};
const WEIGHTED = [...Object.keys(ACTIONS), "walk", "walk", "edit", "choose", "back"];

for (let seed = 0; seed < VISITS; seed++) {
  test(`random visit ${seed} loses nothing`, async ({ page, playground, browser }) => {
    test.slow();
    await playground({ generator: "dungeon", preset: "classic", rooms: 16, edit: "" });
    await expect(page.locator(".cm-content")).toBeVisible();
    const [visit, witness] = [new Visit(page, seed), await browser.newPage()];
    const done = [];
    for (let turn = 0; turn < ACTIONS_A_VISIT; turn++) {
      done.push(visit.pick(WEIGHTED));
      await test.step(done.join(" "), async () => {
        const hasReturned = await ACTIONS[done.at(-1)](visit);
        await visit.settle();
        await visit.check(witness, hasReturned === true);
      });
    }
    await witness.close();
  });
}
