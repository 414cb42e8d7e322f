// Paints the two tilesets that Tiled exports refer to: room, corridor, start, goal and space.
import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";

const FLOORS = [0xefe4cb, 0xcbbd9e, 0xa8d8a0, 0xf0a79c, 0x232b45];

/** How far a pixel lies inside each kind of tile. */
const GRIDS = {
  square: { width: 32, height: 32, depth: (/** @type {number} */ x, /** @type {number} */ y) => 16 - Math.max(x, y) },
  hex: {
    width: 56,
    height: 64,
    depth: (/** @type {number} */ x, /** @type {number} */ y) => Math.min(28 - x, 32 - y - (x * 16) / 28),
  },
};

for (const [name, { width, height, depth }] of Object.entries(GRIDS)) {
  const image = new PNG({ width: width * FLOORS.length, height });
  for (let pixel = 0; pixel < image.width * height; pixel++) {
    const [x, y] = [pixel % image.width, Math.floor(pixel / image.width)];
    const inside = depth(Math.abs((x % width) + 0.5 - width / 2), Math.abs(y + 0.5 - height / 2));
    const color = FLOORS[Math.floor(x / width)] - (inside < 1 ? 0x101010 : 0);
    image.data.writeUInt32BE(inside < 0 ? 0 : color * 256 + 255, pixel * 4);
  }
  const bytes = PNG.sync.write(image, { deflateStrategy: 0, filterType: 2 });
  writeFileSync(new URL(`../assets/clew-tiles-${name}.png`, import.meta.url), bytes);
}
