// A game that knows only Phaser and a Tiled map. Clew makes the map here, but an exported file would do as well.
import { generate, init } from "../clew.js";

await init();
const seed = new URLSearchParams(location.search).get("seed") ?? "crypt";
const tiled = JSON.parse(generate({ generator: "dungeon", preset: "classic", rooms: 12, seed }).export("tiled"));
const SPEED = 4;

const property = (object, name) => object.properties?.find((each) => each.name === name)?.value;

class Dungeon extends Phaser.Scene {
  keysHeld = new Set();

  preload() {
    this.load.image("tiles", `../${tiled.tilesets[0].image}`);
    this.load.tilemapTiledJSON("map", tiled);
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    map.createLayer("floor", map.addTilesetImage("clew", "tiles"));
    const objects = (layer) => map.getObjectLayer(layer).objects;
    for (const wall of objects("walls")) this.barrier(wall, 0x2b2620);
    this.locks = objects("doors")
      .filter((door) => door.type === "locked")
      .map((door) => ({ needs: JSON.parse(property(door, "needs")), bar: this.barrier(door, 0xd63b34) }));
    this.loot = objects("items")
      .filter((item) => item.type === "key")
      .map(({ x, y, name }) => this.add.circle(x, y, 9, 0xf5a623).setName(name));

    const start = objects("ends").find(({ name }) => name === "start");
    this.player = this.matter.add.gameObject(this.add.circle(start.x, start.y, 8, 0x2f7de1), {
      shape: "circle",
      friction: 0,
    });
    this.cameras.main.startFollow(this.player);
    this.arrows = this.input.keyboard.createCursorKeys();
    document.querySelector("#status").textContent = "Walk with the arrow keys. A red door opens to its key.";
  }

  /** Walls and doors are lines between two points. */
  barrier({ x, y, polyline: [, end] }, color) {
    const bar = this.add.rectangle(x + end.x / 2, y + end.y / 2, Math.hypot(end.x, end.y) + 2, 6, color);
    return this.matter.add.gameObject(bar, { isStatic: true }).setRotation(Math.atan2(end.y, end.x));
  }

  update() {
    const { left, right, up, down } = this.arrows;
    this.player.setVelocity(SPEED * (right.isDown - left.isDown), SPEED * (down.isDown - up.isDown));
    const within = (thing, reach) => thing.active && Phaser.Math.Distance.BetweenPoints(thing, this.player) < reach;
    for (const key of this.loot.filter((each) => within(each, 24))) {
      this.keysHeld.add(key.name);
      key.destroy();
    }
    for (const { needs, bar } of this.locks) {
      if (within(bar, 24) && needs.some((keys) => keys.every((key) => this.keysHeld.has(key)))) bar.destroy();
    }
  }
}

window.game = new Phaser.Game({
  width: 800,
  height: 600,
  backgroundColor: "#1c1a20",
  physics: { default: "matter", matter: { gravity: { x: 0, y: 0 } } },
  scene: Dungeon,
});
