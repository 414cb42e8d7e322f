// A game that knows only Phaser and a Tiled map. Clew makes the map here, but an exported file would do as well.
import { generate, init } from "../clew.js";

await init();
const seed = new URLSearchParams(location.search).get("seed") ?? "moss";
const level = generate({ generator: "dungeon", preset: "temple", rooms: 24, seed });
const tiled = JSON.parse(level.export("tiled", { walls: "tiles" }));
document.querySelector("#next").href = `?seed=${Math.random().toString(36).slice(2, 8)}`;

const SPEED = 220;
const PLAYER_FRAME = 62;
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** The properties of a Tiled object, by name. */
const facts = (/** @type {{ properties: { name: string, value: any }[] }} */ { properties }) =>
  Object.fromEntries(properties.map(({ name, value }) => [name, value]));

let fading;
function say(/** @type {string} */ text, lasts = false) {
  const status = document.querySelector("#status");
  if (status.textContent !== text) status.textContent = text;
  clearTimeout(fading);
  if (!lasts) fading = setTimeout(() => say("Find the keys, and the star behind the boss.", true), 3000);
}

class Temple extends Phaser.Scene {
  keys = new Set();
  smallKeys = 0;
  treasure = 0;
  won = false;

  preload() {
    this.load.spritesheet("clew", `../${tiled.tilesets[0].image}`, { frameWidth: tiled.tilewidth });
    this.load.tilemapTiledJSON("map", tiled);
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const tileset = map.addTilesetImage("clew");
    const [, walls, gates] = ["floor", "walls", "gates"].map((layer) => map.createLayer(layer, tileset));
    this.gates = gates;
    const [start, goal] = map.getObjectLayer("ends").objects;
    this.player = this.physics.add.sprite(start.x, start.y, "clew", PLAYER_FRAME).setBodySize(16, 16).setDepth(1);
    this.physics.add.collider(this.player, walls.setCollisionByProperty({ collides: true }));
    for (const door of map.getObjectLayer("doors").objects) this.addDoor(door);
    for (const item of map.getObjectLayer("items").objects) this.addItem(item);
    const star = this.physics.add.existing(this.add.zone(goal.x, goal.y, 16, 16), true);
    this.physics.add.overlap(this.player, star, () => this.win());
    this.cameras.main.startFollow(this.player, true);
    this.arrows = this.input.keyboard.createCursorKeys();
    this.showBag();
  }

  addDoor(/** @type {Phaser.Types.Tilemaps.TiledObject} */ door) {
    const { x, y, width, height } = door;
    const { kind, toward, needs = "[[]]" } = facts(door);
    const bar = this.physics.add.existing(this.add.zone(x + width / 2, y + height / 2, width, height), true);
    const isShut = () => {
      const [east, south] = STEPS[toward];
      const isBeyond = (this.player.x - bar.x) * east + (this.player.y - bar.y) * south > tiled.tilewidth / 2;
      const refusal = this.refusal(kind, JSON.parse(needs), isBeyond);
      if (refusal) say(refusal);
      else if (kind !== "open" && kind !== "one-way") {
        if (kind === "small-lock") this.smallKeys--;
        for (const tile of this.gates.getTilesWithinWorldXY(x, y, width, height)) tile.setVisible(false);
        bar.body.enable = false;
        say("The door opens.");
        this.showBag();
      }
      return Boolean(refusal);
    };
    this.physics.add.collider(this.player, bar, null, isShut);
  }

  /** Why a door stays shut, if it does. `isBeyond` is whether the player comes from its `to` room. */
  refusal(/** @type {string} */ kind, /** @type {string[][]} */ needs, /** @type {boolean} */ isBeyond) {
    if (kind === "blocked") return "The way is blocked.";
    if (!needs.some((keys) => keys.every((key) => this.keys.has(key)))) return `This needs the ${needs[0][0]} key.`;
    if (kind === "one-way" && isBeyond) return "This door leads only the other way.";
    if (kind === "shortcut" && isBeyond) return "This door is barred from the other side.";
    if (kind === "small-lock" && this.smallKeys === 0) return "This needs a small key.";
  }

  addItem(/** @type {Phaser.Types.Tilemaps.TiledObject} */ item) {
    const { kind, count = 1 } = facts(item);
    // Tiled places a tile object by its bottom left corner.
    const sprite = this.physics.add.staticSprite(
      item.x + item.width / 2,
      item.y - item.height / 2,
      "clew",
      item.gid - 1,
    );
    this.physics.add.overlap(this.player, sprite, () => {
      if (kind === "key") this.keys.add(item.name);
      if (kind === "small-key") this.smallKeys += count;
      if (kind === "treasure") this.treasure++;
      const found = { key: `the ${item.name} key`, "small-key": "a small key" }[kind] ?? `the ${item.name}`;
      say(kind === "enemy" ? `You beat ${found}.` : `You find ${found}.`);
      this.showBag();
      sprite.destroy();
    });
  }

  showBag() {
    const held = [...this.keys, `small keys: ${this.smallKeys}`, `treasure: ${this.treasure}`];
    document.querySelector("#bag").textContent = held.join(" · ");
  }

  win() {
    this.won = true;
    this.physics.pause();
    say("You have reached the sanctum. You win!", true);
    const style = { font: "bold 48px system-ui", color: "#f6c945", stroke: "#221e2b", strokeThickness: 8 };
    this.add
      .text(this.player.x, this.player.y - 64, "You win!", style)
      .setOrigin(0.5)
      .setDepth(2);
  }

  update() {
    const { left, right, up, down } = this.arrows;
    const way = new Phaser.Math.Vector2(right.isDown - left.isDown, down.isDown - up.isDown);
    const { isDown, x, y } = this.input.activePointer;
    if (isDown) {
      way.set(x - this.scale.width / 2, y - this.scale.height / 2);
      // A finger is not exact, so it walks along the nearer axis and keeps to the middle of its row of tiles.
      const [along, aside] = Math.abs(way.x) > Math.abs(way.y) ? ["x", "y"] : ["y", "x"];
      way[along] = Math.sign(way[along]);
      way[aside] = 0.5 - ((this.player[aside] / tiled.tilewidth) % 1);
    }
    this.player.body.velocity.copy(way.setLength(SPEED));
  }
}

window.game = new Phaser.Game({
  backgroundColor: "#15131b",
  pixelArt: true,
  scale: { parent: "game", mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade" },
  scene: Temple,
});
