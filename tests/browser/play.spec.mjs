import {
  ARROWS,
  clew,
  dropFile,
  expect,
  frames,
  movesUntil,
  openSection,
  player,
  plugInPad,
  press,
  pressPad,
  ready,
  shownJson,
  test,
} from "./fixtures.mjs";

const MAZE = { generator: "maze", seed: "abc" };
const DUNGEON = { generator: "dungeon", preset: "classic", seed: "keys", rooms: 24 };
const solution = (recipe) => clew.generate(recipe).moves();

test("a labyrinth is solved by arrow keys, scored against the shortest way, and retried", async ({
  page,
  playground,
}) => {
  const level = await playground(MAZE);
  const [start, moves] = [await player(level), solution(MAZE)];
  await press(page, moves);
  expect(await player(level)).toMatchObject({ won: true, moves: moves.length });
  await expect(page.locator("#score")).toHaveText(
    new RegExp(`^${moves.length} moves in \\d:\\d\\d. The shortest way takes ${moves.length}.$`),
  );
  await page.getByRole("button", { name: "Retry" }).click();
  expect(await player(level)).toEqual(start);
  expect(await shownJson(level)).toEqual(clew.generate(MAZE).toJSON());
});

test("a labyrinth is solved by d-pad and stick", async ({ page, playground }) => {
  await plugInPad(page);
  const level = await playground(MAZE);
  const STICK = { north: [0.2, -0.9], east: [0.9, 0.3], south: [-0.3, 0.8], west: [-1, 0] };
  await pressPad(
    page,
    solution(MAZE).map((move, index) => (index % 2 ? STICK[move] : move)),
  );
  expect(await player(level)).toMatchObject({ won: true, moves: solution(MAZE).length });
  await expect(page.locator("#pad")).toBeVisible();
});

test("a labyrinth is solved from the announcements alone", async ({ page, playground }) => {
  await playground({ generator: "maze", seed: "unseen" });
  const TURNS = Object.keys(ARROWS);
  let [facing, heard] = [0, ""];
  for (let moves = 0; moves < 100 && !/You made it/.test(heard); moves++) {
    const exits = /Exits: (.*)\./.exec(await page.locator("#live").textContent())[1];
    // Keep a hand on the right wall.
    facing = [1, 0, 3, 2].map((turn) => (facing + turn) % 4).find((way) => exits.includes(TURNS[way]));
    await press(page, [TURNS[facing]]);
    heard = await page.locator("#live").textContent();
  }
  expect(heard).toMatch(/You made it/);
});

test("a dungeon's lock refuses, and the dungeon is then won by key presses", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  const { doors } = await shownJson(level);
  const game = clew.generate(DUNGEON).play();
  const lockAt = ({ cell, keys }) =>
    doors.find(({ needs, path }) => needs && !keys.includes(needs[0][0]) && `${path.at(-2)}` === `${cell}`);
  await press(page, movesUntil(game, lockAt));
  const { needs, path } = lockAt(game.state);
  const WAYS = {
    "1,0": "east",
    "0,1": "southeast",
    "-1,1": "southwest",
    "-1,0": "west",
    "0,-1": "northwest",
    "1,-1": "northeast",
  };
  await press(page, [WAYS[path.at(-1).map((value, axis) => value - path.at(-2)[axis])]]);
  await expect(page.locator("#toast")).toHaveText(`Locked: needs the ${needs[0][0]} key.`);
  await page.keyboard.press("r");
  await press(page, solution(DUNGEON));
  expect((await player(level)).won).toBe(true);
  await expect(page.locator("#hud")).toContainText((await level.evaluate(({ state }) => state.keys)).at(-1));
});

test("another dungeon is won by gamepad, and the pad alone steps, rerolls and changes generator", async ({
  page,
  playground,
}) => {
  await plugInPad(page);
  const recipe = { generator: "dungeon", seed: "pad", rooms: 20 };
  const level = await playground(recipe);
  await pressPad(page, solution(recipe));
  expect((await player(level)).won).toBe(true);
  await pressPad(page, ["menu", "a"]);
  const step = await level.evaluate(({ step }) => step);
  await pressPad(page, ["rb", "rb", "lb", "east"]);
  expect(await level.evaluate(({ step }) => step)).toBe(step + 2);
  await page.locator("#toggle-side").focus();
  await pressPad(page, ["y"]);
  await expect(page.locator("#seed")).not.toHaveValue("pad");
  await pressPad(page, ["view"]);
  await expect(page).toHaveURL(/generator=maze/);
});

test("undo, hints and fog work from the keyboard", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  await page.keyboard.press("h");
  await expect(page.locator("#toast")).toHaveText(`Go ${solution(DUNGEON)[0]}.`);
  await press(page, solution(DUNGEON).slice(0, 3));
  await page.keyboard.press("u");
  expect((await player(level)).moves).toBe(2);
  const colours = () =>
    level
      .locator("#map")
      .evaluate(
        (canvas) =>
          new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))
            .size,
      );
  await frames(page);
  const clear = await colours();
  await page.keyboard.press("Control+a");
  await expect.poll(colours).toBeLessThan(clear * 0.7);
});

test("a game waits while its level's steps are watched", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  await press(page, solution(DUNGEON).slice(0, 3));
  await page.getByRole("button", { name: "Watch it grow" }).click();
  await page.getByRole("button", { name: "Walk it" }).click();
  expect((await player(level)).moves).toBe(3);
});

test("a dungeon steps to its end and back, and can be walked as it stood", async ({ page, playground }) => {
  const level = await playground({ ...DUNGEON, mode: "steps", step: 0 });
  const made = clew.generate(DUNGEON);
  for (let step = 1; step <= made.steps; step++) {
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#caption")).toHaveText(made.step(step).caption);
  }
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#count")).toHaveText(`${made.steps} / ${made.steps}`);
  for (let step = made.steps; step > 0; step--) await page.keyboard.press("ArrowLeft");
  expect(await level.evaluate(({ shown }) => shown.toJSON())).toEqual(made.at(0));
  await page.getByRole("slider").fill("2");
  await page.getByRole("button", { name: "Walk step 2" }).click();
  await press(page, clew.load(made.at(2)).moves());
  expect((await player(level)).won).toBe(true);
});

test("a level with a trap is loaded, explained and played into it", async ({ page, playground }) => {
  const level = await playground(MAZE);
  const rooms = [{ cells: [[0, 0]], items: [{ kind: "small-key" }] }, { cells: [[0, 1]] }, { cells: [[1, 0]] }];
  const doors = [1, 2].map((to) => ({ from: 0, to, kind: "small-lock", path: [[0, 0], rooms[to].cells[0]] }));
  await dropFile(
    page,
    "trap.json",
    JSON.stringify({ format: "clew-level", version: 1, grid: "hex", start: 0, goal: 2, rooms, doors }),
  );
  await expect(page.locator("#caption")).toContainText(
    "the marked small-lock door, between rooms 0 and 1, is lost for good",
  );
  await page.getByRole("button", { name: "Watch the trap" }).click();
  await expect.poll(() => player(level)).toEqual({ cell: [0, 1], moves: 1, won: false });
  await page.keyboard.press("h");
  await expect(page.locator("#toast")).toContainText("No way to the goal is left");
});

test("the verdict walks the winning route", async ({ page, playground }) => {
  const level = await playground({ generator: "dungeon", rooms: 12, mode: "view" });
  await page.getByRole("button", { name: "Proved safe" }).click();
  await expect.poll(async () => (await player(level)).won).toBe(true);
});

test("pointing at a key on the map lights it in the flowchart, and the reverse", async ({ page, playground }) => {
  const level = await playground({ ...DUNGEON, mode: "view" });
  // A lock is always drawn on its gate, whereas a key makes way for doors.
  const { needs, path } = (await shownJson(level)).doors.find(({ needs }) => needs?.flat().length === 1);
  const [[name]] = needs;
  const [near, far] = await level.evaluate((element, gate) => gate.map((cell) => element.locate(cell)), path.slice(-2));
  const [x, y] = near.map((value, axis) => (value + far[axis]) / 2);
  await expect(page.locator("#flow button").first()).toBeVisible();
  const before = await level.screenshot();
  await page.locator(`#flow .lock button[value="${name}"]`).first().hover();
  await expect.poll(async () => (await level.screenshot()).equals(before)).toBe(false);
  await level.hover({ position: { x, y } });
  await expect(page.locator("#flow .lit")).toHaveText(
    await page.locator(`#flow button[value="${name}"]`).allTextContents(),
  );
});

test("a ship is walked from space to its goal; a barricade refuses, and opens from behind", async ({
  page,
  playground,
}) => {
  const recipe = { generator: "ship", seed: "derelict", rooms: 14 };
  const level = await playground(recipe);
  const { doors, rooms, goal } = await shownJson(level);
  expect(rooms[await level.evaluate(({ state }) => state.room)].kind).toBe("space");
  const [deep, shallow] = doors.find(({ look }) => look === "barricade").path;
  const way = (from, to) =>
    ({ "0,-1": "north", "1,0": "east", "0,1": "south", "-1,0": "west" })[to.map((value, axis) => value - from[axis])];
  const game = clew.generate(recipe).play();
  await press(page, [...movesUntil(game, ({ cell }) => `${cell}` === `${shallow}`), way(shallow, deep)]);
  await expect(page.locator("#toast")).toHaveText("It is barred from the other side.");
  await press(page, [
    ...movesUntil(game, ({ cell }) => `${cell}` === `${deep}`),
    way(deep, shallow),
    way(shallow, deep),
  ]);
  expect((await player(level)).cell).toEqual(deep);
  await press(
    page,
    movesUntil(game, ({ room }) => room === goal),
  );
  expect((await player(level)).won).toBe(true);
  await expect(page.locator("#summary")).toHaveText(/\d+ doors long on the random route, and \d+ on the linear/);
});

test("a guest walks the host's chain to its boss without generating", async ({ page, playground, context }) => {
  const recipe = { generator: "chain", seed: "host", rooms: 2 };
  const host = await playground(recipe);
  const guestPage = await context.newPage();
  const guest = await playground(MAZE, guestPage);
  await guest.evaluate((element) => {
    new BroadcastChannel("party").onmessage = ({ data }) => element.open(data);
  });
  await host.evaluate(({ level }) => new BroadcastChannel("party").postMessage(level.export("json")));
  await expect.poll(() => shownJson(guest)).toEqual(await shownJson(host));
  expect(await guest.evaluate(({ level }) => level.steps)).toBe(0);
  await page.close();
  await press(guestPage, solution(recipe));
  expect((await shownJson(guest)).rooms[await guest.evaluate(({ state }) => state.room)].kind).toBe("boss");
});

test("the run's timer runs out, and can be switched off", async ({ page, playground }) => {
  await page.clock.install();
  await playground({ generator: "ship", rooms: 10 });
  await press(page, ["east"]);
  await page.clock.fastForward(200_000);
  await expect(page.locator("#result")).toContainText(/Time is up.*brought out: 0/);
  await openSection(page, "Play and accessibility");
  await page.getByLabel("Run timer").selectOption("off");
  await expect(page.locator("#hud")).not.toContainText(/Time|left/);
});

test("a worn stick does not walk, a pad's echo moves once, and unplugging is harmless", async ({
  page,
  playground,
}) => {
  await plugInPad(page);
  const level = await playground({ generator: "maze", columns: 9, rows: 1 });
  const [way] = solution({ generator: "maze", columns: 9, rows: 1 });
  await pressPad(page, [
    [0.2, 0.2],
    [-0.2, 0.3],
  ]);
  expect((await player(level)).moves).toBe(0);
  await level.evaluate((element, code) => {
    window.pad.buttons[code === "ArrowLeft" ? 14 : 15].pressed = true;
    for (const type of ["keydown", "keyup"]) element.dispatchEvent(new KeyboardEvent(type, { code, key: code }));
    window.dispatchEvent(new Event("gamepadconnected"));
    navigator.getGamepads = () => [null, null];
  }, ARROWS[way]);
  await page.waitForTimeout(500);
  expect((await player(level)).moves).toBe(1);
});

test("on an AZERTY keyboard, movement goes by position and shortcuts by letter", async ({ playground }) => {
  const level = await playground({ generator: "maze", columns: 9, rows: 1 });
  const type = (init) =>
    level.evaluate(
      (element, init) => ["keydown", "keyup"].map((type) => element.dispatchEvent(new KeyboardEvent(type, init))),
      init,
    );
  await type({ code: "KeyA", key: "q" });
  expect(await player(level)).toMatchObject({ cell: [7, 0], moves: 1 });
  await type({ code: "KeyW", key: "z", ctrlKey: true });
  expect((await player(level)).moves).toBe(0);
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 3,
    reducedMotion: "reduce",
  });

  test("a dungeon is won by touch alone, on cells big enough to tap", async ({ page, site }) => {
    await page.goto(`${site}index.html?generator=dungeon&rooms=12&mode=view`);
    await ready(page);
    await page.getByRole("button", { name: "Walk it" }).tap();
    const [level, game] = [page.locator("clew-level"), clew.generate({ generator: "dungeon", rooms: 12 }).play()];
    const locate = (cell) => level.evaluate((element, cell) => element.locate(cell), cell);
    await frames(page);
    expect((await locate([1, 0]))[0] - (await locate([0, 0]))[0]).toBeGreaterThanOrEqual(34);
    while (!game.state.won) {
      game.move(game.hint());
      await frames(page);
      const [[x, y], box] = [await locate(game.state.cell), await level.boundingBox()];
      await page.touchscreen.tap(box.x + x, box.y + y);
      await expect.poll(async () => (await player(level)).cell).toEqual(game.state.cell);
    }
    await expect(page.locator("#headline")).toHaveText("You made it");
  });

  test("one finger walks and two zoom", async ({ page, playground }) => {
    const level = await playground({ generator: "maze", columns: 30, rows: 1 });
    const touch = await page.context().newCDPSession(page);
    const drag = async (from, to) => {
      const at = (share) => from.map((x, id) => ({ id, x: x + (to[id] - x) * share, y: 300 }));
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
      for (let step = 1; step <= 10; step++)
        await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 10) });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await drag([250], [140]);
    const { moves } = await player(level);
    expect(moves).toBeGreaterThan(1);
    await drag([150, 210], [120, 240]);
    expect(await level.evaluate((element) => element.locate([1, 0])[0] - element.locate([0, 0])[0])).toBeGreaterThan(
      70,
    );
    expect((await player(level)).moves).toBe(moves);
  });
});
