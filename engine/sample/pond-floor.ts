import type { Size } from "../../shared/box.ts";
import { blend, Canvas, chance, ease, noise, type Colour } from "./paint.ts";

export const SHADOW: Colour = [2, 16, 22];
/** Where a shadow falls for each unit of height: the sun stands at the upper left. */
export const SHADOW_SLANT = { x: 0.6, y: 0.8 };

const SILT: Colour = [34, 44, 40];
const STONES: Colour[] = [
  [150, 146, 132],
  [116, 122, 120],
  [168, 146, 110],
  [92, 100, 104],
  [132, 108, 88],
  [182, 178, 164],
  [98, 118, 88],
];
const SHALLOW_WATER: Colour = [22, 104, 100];
const DEEP_WATER: Colour = [5, 52, 68];
const SUNLIGHT: Colour = [150, 226, 205];
/** Gravel first, and the larger stones on it. */
const LAYERS = [
  { count: 4200, radius: 6 },
  { count: 1100, radius: 11 },
  { count: 90, radius: 20 },
];

/** Pebbles under water that deepens towards the middle. */
export function paintFloor({ width, height }: Size): Canvas {
  const floor = new Canvas(width, height);
  floor.everywhere((x, y) => floor.dab(x, y, SILT, 1));
  let seed = 0;
  for (const { count, radius } of LAYERS) for (let n = 0; n < count; n++) paintPebble(floor, seed++, radius);
  floor.everywhere((x, y) => {
    const [dx, dy] = [x / width - 0.52, y / height - 0.54];
    const depth = ease(
      0.72,
      0.12,
      Math.sqrt(dx * dx + 0.8 * dy * dy) + 0.22 * (noise(x / 190, y / 190) - 0.5),
    );
    floor.dab(x, y, blend(SHALLOW_WATER, DEEP_WATER, depth), 0.5 + 0.34 * depth);
    floor.dab(x, y, SUNLIGHT, caustic(x, y) * (0.2 - 0.13 * depth) * ease(1.5, 0.2, x / width + y / height));
    floor.dab(x, y, SHADOW, 0.45 * ease(0.2, 0.6, dx * dx + dy * dy));
  });
  return floor;
}

/** The net of light that ripples throw on the floor. */
function caustic(x: number, y: number): number {
  const bend = 2 * noise(x / 47 + 9, y / 47);
  const thread = (value: number) => ease(0.11, 0, Math.abs(value - 0.5)) ** 2;
  return 0.6 * (thread(noise(x / 42 + bend, y / 34)) + thread(noise(x / 30 + 40, y / 38 + bend)));
}

function paintPebble(floor: Canvas, seed: number, usualRadius: number): void {
  const [centreX, centreY] = [chance(seed, 1) * floor.width, chance(seed, 2) * floor.height];
  const long = usualRadius * (0.7 + 0.7 * chance(seed, 3));
  const short = long * (0.6 + 0.3 * chance(seed, 4));
  const [cos, sin] = [Math.cos(chance(seed, 5) * Math.PI), Math.sin(chance(seed, 5) * Math.PI)];
  const colour = STONES[Math.floor(chance(seed, 6) * STONES.length)]!;
  /** 0 at the centre, 1 on the rim. */
  const reach = (dx: number, dy: number) =>
    Math.sqrt(((dx * cos + dy * sin) / long) ** 2 + ((dy * cos - dx * sin) / short) ** 2);

  floor.around(centreX, centreY, long * 1.45, (x, y) => {
    const dx = x - centreX;
    const dy = y - centreY;
    const out = reach(dx, dy);
    if (out > 1.7) return;
    const opacity = ease(1, 1 - 1.8 / short, out);
    if (opacity < 1)
      floor.dab(
        x,
        y,
        SHADOW,
        0.6 * ease(1.35, 0.8, reach(dx - 0.25 * short * SHADOW_SLANT.x, dy - 0.25 * short)),
      );
    if (opacity === 0) return;
    const facing = -(dx * SHADOW_SLANT.x + dy * SHADOW_SLANT.y) / long;
    floor.dab(
      x,
      y,
      colour,
      opacity,
      0.52 + 0.45 * Math.sqrt(1 - out * out) + 0.3 * facing + 0.08 * chance(x, y),
    );
  });
}
