import type { Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { seededRandom } from "./seeded-random.ts";

const LEAVES = 6000;
const SMALLEST_RADIUS = 4;

/**
 * Discs of random size and colour, dropped on each other. Such a picture has the edges and the spectrum of
 * a photograph, so it calibrates a network once for every video. The same seed gives the same picture.
 */
export function deadLeaves({ width, height }: Size, seed: number): Picture {
  const random = seededRandom(seed);
  const pixels = new Uint32Array(width * height).fill(0xff808080);
  for (let leaf = 0; leaf < LEAVES; leaf++) {
    const radius = Math.min(SMALLEST_RADIUS / Math.sqrt(1 - random()), height / 3);
    const [x, y, grey, vividness] = [random() * width, random() * height, random(), random() ** 2];
    const level = () => 255 * (grey + (random() - grey) * vividness);
    const colour = level() | (level() << 8) | (level() << 16) | (255 << 24);
    for (let row = Math.max(Math.ceil(y - radius), 0); row < Math.min(y + radius, height); row++) {
      const reach = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
      pixels.fill(colour, row * width + Math.max(x - reach, 0), row * width + Math.min(x + reach, width));
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}
