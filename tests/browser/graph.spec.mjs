import {
  clew,
  click,
  dropFile,
  expect,
  frames,
  openSection,
  PHONE,
  player,
  press,
  ready,
  retype,
  shownJson,
  swipe,
  tapCell,
  test,
} from "./fixtures.mjs";

const TRAP = `digraph {
  gate [start=true]; altar [goal=true]
  library [keys="hookshot"]
  gate -> hall -> library
  hall -> cellar [kind="one-way"]
  cellar -> altar [needs="hookshot"]
}`;

const roomCalled = async (level, name) => (await shownJson(level)).rooms.find((room) => room.name === name);
const verdict = (level) => level.locator("#verdict");

async function typeGraph(page, playground, text) {
  const level = await playground({ generator: "dungeon", mode: "view" });
  await click(page, "Graph");
  await expect(page.locator(".cm-content")).toContainText("digraph");
  await retype(page, text);
  await expect.poll(async () => (await shownJson(level)).recipe.graph).toBe(text);
  return level;
}

/** On the page, for the middle of a room, where its first item is drawn too. */
async function placeOf(level, name) {
  await frames(level.page());
  const { cells, items } = await roomCalled(level, name);
  const [[x, y], box] = [
    await level.evaluate((element, cell) => element.locate(cell), items?.[0].cell ?? cells[0]),
    await level.boundingBox(),
  ];
  return [box.x + x, box.y + y];
}

test("a designer types a trap, reads why, mends it by dragging a key, and wins", async ({ page, playground }) => {
  const level = await typeGraph(page, playground, TRAP);
  await expect(verdict(level)).toContainText("trap");
  await expect(page.locator("#findings")).toContainText(
    /from “hall” to “cellar” loses the game.*hookshot.*“library”.*Line 5/,
  );

  const [from, to] = [await placeOf(level, "library"), await placeOf(level, "cellar")];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
  await expect(verdict(level)).toContainText("Proved safe");
  await expect(page.locator("#findings")).not.toContainText("loses");
  await expect(page.locator(".cm-content")).toContainText('cellar [keys="hookshot"]');

  await page.reload();
  await ready(page);
  const edited = await shownJson(level);
  expect(edited.recipe).toBeUndefined();
  await click(page, "Walk it");
  await press(page, clew.load(edited).moves());
  expect((await player(level)).won).toBe(true);

  await page.goBack();
  await expect(page.locator(".cm-content")).toContainText("gate -> hall -> library");
});

test("rooms stay put as one types, wrong DOT keeps its text, and the link gives the same level", async ({
  page,
  playground,
  context,
}) => {
  const level = await typeGraph(page, playground, TRAP);
  const before = await roomCalled(level, "altar");
  await retype(page, TRAP.replace("  gate -> hall", "  porch -> gate -> hall"));
  await expect.poll(() => roomCalled(level, "porch")).toBeTruthy();
  expect((await roomCalled(level, "altar")).cells).toEqual(before.cells);

  await retype(page, TRAP.replace("one-way", "one-wya"));
  await expect(page.locator("#editor .fault")).toContainText(/line 5.*one-wya/);
  await expect(page.locator(".faulty-line")).toContainText("one-wya");
  const other = await context.newPage();
  await other.goto(page.url());
  await ready(other);
  expect(await shownJson(other.locator("clew-level"))).toEqual(await shownJson(level));
});

test("any level can be edited by keyboard, with undo, and goes into an embed", async ({ page, playground, post }) => {
  const level = await playground({ generator: "dungeon", preset: "temple", rooms: 10 });
  const first = await shownJson(level);
  await openSection(page, "Change rooms and doors");
  await page.getByLabel("Name", { exact: true }).fill("<b>Porch");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await shownJson(level)).rooms[0].name).toBe("<b>Porch");

  await page.getByLabel("Room", { exact: true }).selectOption(String(first.goal));
  await page.getByLabel("Door", { exact: true }).selectOption({ index: 1 });
  await page.getByLabel("Kind", { exact: true }).selectOption("blocked");
  await expect(verdict(level)).toContainText("Unwinnable");
  await expect(page.locator("#findings")).toContainText("is blocked");
  await page.locator("#undo-change").click();
  await expect(verdict(level)).toContainText("Proved safe");
  await page.reload();
  await openSection(page, "Change rooms and doors");
  await page.locator("#redo-change").click();
  await expect(verdict(level)).toContainText("Unwinnable");
  await expect(page.locator("#redo-change")).toBeDisabled();

  const edited = await shownJson(level);
  await openSection(page, "Embed and export");
  await click(page, "Embed…");
  const embedded = await post(await page.locator("#element-snippet").inputValue(), { script: "" });
  await ready(page);
  expect(await shownJson(embedded)).toEqual(edited);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger picks a room, and drags a door out of it and a key to another", async ({ page, playground }) => {
    const level = await typeGraph(page, playground, TRAP);
    const drag = async (...names) => {
      await expect(verdict(level)).toBeVisible();
      const [[x, y], [toX, toY]] = [await placeOf(level, names[0]), await placeOf(level, names[1])];
      await swipe(page, [x, y], [toX - x, toY - y]);
    };
    await drag("library", "gate");
    await expect.poll(async () => (await roomCalled(level, "gate")).items?.length).toBe(1);
    await expect(verdict(level)).toContainText("Proved safe");
    await frames(page);
    await tapCell(page, level, (await roomCalled(level, "cellar")).cells[0]);
    await expect(page.getByLabel("Name", { exact: true })).toHaveValue("cellar");
    await drag("cellar", "library");
    await expect.poll(async () => (await shownJson(level)).doors.length).toBe(5);
  });
});

test("a graph comes by a drop, or in an element, and its stairs are walked", async ({ page, playground, post }) => {
  const graph = "digraph { a -> b; b -> c [stairs=true] }";
  const level = await playground({ generator: "maze" });
  await dropFile(page, "mine.dot", graph);
  await expect.poll(async () => (await shownJson(level)).rooms?.length).toBe(3);

  const embedded = await post(
    `<clew-level generator="graph" grid="hex" fog="on"><script type="text/vnd.graphviz">${graph}</script></clew-level>`,
  );
  await ready(page);
  await embedded.focus();
  await press(page, clew.generate({ generator: "graph", grid: "hex", graph }).moves());
  expect((await player(embedded)).won).toBe(true);
});

test("a long proof shows its progress, and can be stopped and allowed more", async ({ page, post }) => {
  const closets = Array.from({ length: 19 }, (_, at) => `hall -> c${at} [kind="small-lock"];`).join(" ");
  const graph = `digraph { hall [small_keys=8]; ${closets} hall -> ledge [kind="one-way"]; ledge -> goal }`;
  const level = await post(`<clew-level><script type="text/vnd.graphviz">${graph}</script></clew-level>`);
  await expect(verdict(level)).toContainText("Undecided");
  await verdict(level).click();
  await expect(verdict(level)).toContainText("Proving");
  await level.evaluate((element) => element.command("prove"));
  await expect(verdict(level)).toContainText("Undecided");
  await verdict(level).click();
  await expect(verdict(level)).toContainText("Proved safe", { timeout: 60_000 });
  const stopped = await page.evaluate(() => {
    const stopper = new AbortController();
    const { level } = document.querySelector("clew-level");
    return level.reviewAsync({ signal: stopper.signal, onProgress: () => stopper.abort() }).catch(({ name }) => name);
  });
  expect(stopped).toBe("AbortError");
});

test("an edit is made on the finished level, and leaving it says where it went", async ({ page, playground }) => {
  const level = await playground({ generator: "ship", mode: "steps", step: "3" });
  await openSection(page, "Change rooms and doors");
  await expect.poll(() => level.evaluate((element) => element.step === element.level.steps)).toBe(true);
  await page.getByLabel("Add a key called").fill("bow, bomb");
  await page.keyboard.press("Enter");
  const keys = async () => (await shownJson(level)).rooms.flatMap(({ items = [] }) => items.map(({ name }) => name));
  await expect.poll(keys).toEqual(expect.arrayContaining(["bow", "bomb"]));
  await click(page, "Labyrinth");
  await click(page, "Go back");
  await expect.poll(async () => (await shownJson(level)).editedFrom).toBeDefined();
  expect(await keys()).toContain("bomb");
  await click(page, "Chain");
  await expect.poll(async () => (await shownJson(level)).recipe?.generator).toBe("chain");
  await click(page, "Ship");
  await expect.poll(keys).toContain("bomb");
});

for (const delay of [0, 300]) {
  test(`a press of ${delay} ms that leaves a field acts on the edit that this makes`, async ({ page, playground }) => {
    const level = await playground({ generator: "graph" });
    await openSection(page, "Embed and export");
    await openSection(page, "Change rooms and doors");
    await page.getByLabel("Add a key called").fill("jade");
    await page.locator("#change-small-key").click({ delay });
    const items = async () => (await roomCalled(level, "gate")).items?.map(({ kind }) => kind);
    await expect.poll(items).toEqual(["key", "small-key"]);

    await page.getByLabel("Name", { exact: true }).fill("porch");
    await page.getByRole("button", { name: "Embed…" }).click({ delay });
    await expect(page.locator("#element-snippet")).toHaveValue(/porch/);
    await page.keyboard.press("Escape");

    await page.getByLabel("Note", { exact: true }).fill("Damp.");
    const rooms = page.getByLabel("Room", { exact: true });
    await rooms.click({ delay });
    await frames(page);
    expect(await rooms.evaluate((list) => list.matches(":open"))).toBe(true);
    await rooms.selectOption("1");
    await expect.poll(async () => (await roomCalled(level, "porch")).note).toBe("Damp.");
    await expect(rooms).toHaveValue("1");
  });
}

test("an edited level keeps its tab, its seed and its options, through other tabs and reloads", async ({
  page,
  playground,
}) => {
  const level = await playground({ generator: "dungeon", preset: "temple", rooms: 15, seed: "abc" });
  await openSection(page, "Change rooms and doors");
  await page.getByLabel("Name", { exact: true }).fill("porch");
  await page.keyboard.press("Enter");
  await expect.poll(() => roomCalled(level, "porch")).toBeTruthy();
  await click(page, "Ship");
  await expect.poll(async () => (await shownJson(level)).recipe?.generator).toBe("ship");
  await page.reload();
  await ready(page);
  await click(page, "Dungeon");
  await expect.poll(() => roomCalled(level, "porch")).toBeTruthy();
  await expect(page.locator("#undo-change")).toBeDisabled();

  await page.reload();
  await ready(page);
  await expect(page.locator("#seed")).toHaveValue("abc");
  await expect(page.getByRole("button", { name: "Dungeon" }).first()).toHaveAttribute("aria-pressed", "true");
  expect(page.url()).not.toContain("abc");
  await click(page, "New level");
  await expect.poll(async () => (await shownJson(level)).recipe).toMatchObject({ preset: "temple", rooms: 15 });
});
