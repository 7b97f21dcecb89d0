import type { Point } from "../../shared/box.ts";
import { blend, Canvas, chance, ease, noise } from "./paint.ts";
import { SHADOW, SHADOW_SLANT } from "./pond-floor.ts";

interface Pad extends Point {
  radius: number;
  /** The direction of its notch, in radians. */
  notch: number;
}

const PADS: Pad[] = [
  { x: 58, y: 92, radius: 50, notch: 0.6 },
  { x: 142, y: 44, radius: 58, notch: 2.0 },
  { x: 34, y: 176, radius: 27, notch: -0.4 },
  { x: 912, y: 398, radius: 40, notch: 3.6 },
  { x: 792, y: 506, radius: 44, notch: 4.2 },
  { x: 880, y: 482, radius: 62, notch: 5.2 },
  { x: 664, y: 176, radius: 56, notch: 2.5 },
  { x: 728, y: 122, radius: 29, notch: 5.4 },
  { x: 296, y: 384, radius: 47, notch: 5.3 },
  { x: 62, y: 486, radius: 34, notch: 5.9 },
];
const FLOWERS = [
  { x: 104, y: 84, radius: 35 },
  { x: 848, y: 462, radius: 40 },
];
/** How far the surface is above the floor, in pixels. */
const DEPTH = 22;

/** Paints what floats, and its shadow on the floor. */
export function paintLilies(floor: Canvas): Canvas {
  const surface = new Canvas(floor.width, floor.height);
  for (const pad of PADS) {
    castShadow(floor, pad, pad.radius, DEPTH, 0.55);
    castShadow(surface, pad, pad.radius, 3, 0.35);
    paintPad(surface, pad);
  }
  for (const flower of FLOWERS) {
    castShadow(surface, flower, flower.radius * 0.85, 7, 0.45);
    paintFlower(surface, flower, flower.radius);
  }
  return surface;
}

function castShadow(canvas: Canvas, from: Point, radius: number, height: number, darkness: number): void {
  const [centreX, centreY] = [from.x + height * SHADOW_SLANT.x, from.y + height * SHADOW_SLANT.y];
  const blur = 2 + height / 2;
  canvas.around(centreX, centreY, radius + blur, (x, y) =>
    canvas.dab(
      x,
      y,
      SHADOW,
      darkness * ease(radius + blur, radius - blur, Math.hypot(x - centreX, y - centreY)),
    ),
  );
}

function paintPad(surface: Canvas, pad: Pad): void {
  const green = blend([62, 132, 62], [104, 152, 58], chance(pad.x, pad.y));
  surface.around(pad.x, pad.y, pad.radius + 4, (x, y) => {
    const [dx, dy] = [x - pad.x, y - pad.y];
    const distance = Math.hypot(dx, dy);
    const turn = Math.atan2(dy, dx) - pad.notch;
    const angle = Math.abs(Math.atan2(Math.sin(turn), Math.cos(turn)));
    const rim = pad.radius * (1 + 0.018 * Math.sin(5 * turn + pad.x) + 0.008 * Math.sin(13 * turn));
    const out = distance / rim;
    const inside = Math.min(rim - distance, (angle - 0.09 - 0.1 * out ** 8) * distance + 1.5 * (1 - out));
    if (inside < -0.7) return;

    const vein =
      ease(1.3, 0, (Math.abs(Math.sin(angle * 7.5 + 0.4 * out)) * distance) / 7.5) * (1 - 0.75 * out);
    const facing = (dx * SHADOW_SLANT.x + dy * SHADOW_SLANT.y) / rim;
    const leaf = blend(
      green,
      [186, 214, 120],
      0.45 * vein + 0.4 * ease(0.3, 0, out) + 0.45 * ease(3, 0.5, inside),
    );
    const light =
      0.86 - 0.16 * facing + 0.14 * noise(x / 13, y / 13) + 0.06 * out * Math.abs(Math.sin(angle * 7.5));
    surface.dab(x, y, leaf, ease(-0.7, 0.7, inside), light);
  });
}

function paintFlower(surface: Canvas, centre: Point, radius: number): void {
  for (const [ring, petals] of [11, 9, 7].entries())
    for (let petal = 0; petal < petals; petal++) {
      const angle = (2 * Math.PI * (petal + 0.25 * chance(petal, ring))) / petals + ring;
      const [cos, sin, length] = [Math.cos(angle), Math.sin(angle), radius * (1 - 0.22 * ring)];
      surface.around(centre.x, centre.y, length + 2, (x, y) => {
        const along = ((x - centre.x) * cos + (y - centre.y) * sin) / length;
        if (along <= 0 || along >= 1) return;
        const across = Math.abs((y - centre.y) * cos - (x - centre.x) * sin);
        const inside = 0.21 * length * Math.sin(Math.PI * along ** 1.25) - across;
        surface.dab(x, y, [110, 30, 70], 0.3 * ease(-2.5, 0, inside) * ease(1, 0.85, along));
        const pink = blend([255, 240, 244], [240, 122, 170], ease(0.25, 1.1, along) * (1 - 0.2 * ring));
        surface.dab(x, y, pink, ease(-0.6, 0.6, inside), 0.9 + 0.03 * ring + 0.04 * ease(0, 4, inside));
      });
    }
  surface.around(centre.x, centre.y, radius / 4, (x, y) => {
    const out = Math.hypot(x - centre.x, y - centre.y) / radius;
    surface.dab(x, y, blend([255, 214, 70], [232, 146, 24], chance(x, y)), ease(0.21, 0.15, out));
  });
}
