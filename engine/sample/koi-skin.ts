import { blend, Canvas, ease, noise, type Colour } from "./paint.ts";

export interface Markings {
  /** From nose to the tip of the tail, in pixels. */
  length: number;
  ground: Colour;
  /** Each colour covers about that share of the back, in patches of about `size` body lengths. */
  patches: { colour: Colour; share: number; size: number }[];
}

/** A skin has this many pixels to each of the video's, so that it stays sharp when it is bent. */
export const SKIN_SCALE = 1.5;
/** How far a shadow's edge spreads, in the skin's pixels. A margin around the fish leaves room for it. */
const BLUR = 8;
const MARGIN = BLUR + 4;
/** In body lengths from the nose, as are the other measures here. */
const TAIL_ROOT = 0.8;

/** Half the body's width. */
function girth(along: number): number {
  if (along <= 0 || along >= TAIL_ROOT + 0.03) return 0;
  if (along < 0.28) return 0.108 * (1 - (1 - along / 0.28) ** 2) ** 0.56;
  return (
    (0.016 + 0.092 * Math.cos((Math.PI / 2) * ((along - 0.28) / 0.56)) ** 1.35) * ease(0.83, 0.78, along)
  );
}

/** A straight koi seen from above, its nose to the left. */
export function paintSkin(markings: Markings, seed: number): Canvas {
  const length = markings.length * SKIN_SCALE;
  const skin = new Canvas(Math.ceil(length) + 2 * MARGIN, 2 * (Math.ceil(0.2 * length) + MARGIN));
  const finColour = blend(markings.ground, [255, 246, 232], 0.35);
  skin.everywhere((x, y) => {
    const along = (x - MARGIN) / length;
    const across = (y + 0.5 - skin.height / 2) / length;
    const side = Math.abs(across);
    const fins =
      fin(along - 0.2, side - 0.07, 0.9, 0.5, 0.16) +
      fin(along - 0.48, side - 0.055, 0.6, 0.35, 0.105) +
      fin(along - 0.75, side + 0.005, 0.24, 0.36, 0.255);
    skin.dab(x, y, finColour, Math.min(0.92, fins));

    const opacity = ease(-0.8, 0.8, (girth(along) - side) * length) * Number(girth(along) > 0);
    if (opacity === 0) return;
    const roundness = Math.sqrt(Math.max(0, 1 - (side / girth(along)) ** 2));
    const scales =
      Math.abs(Math.sin((along + side) * 85) * Math.sin((along - side) * 85)) * ease(0.19, 0.26, along);
    const gill = ease(0.009, 0, Math.abs(along - 0.2 + 4 * side * side)) * ease(0.02, 0.07, side);
    const dorsal = ease(0.009, 0.002, side) * ease(0.3, 0.36, along) * ease(0.68, 0.55, along);
    const light = 0.56 + 0.44 * roundness + 0.09 * (scales - 0.4) - 0.14 * gill - 0.2 * dorsal;
    skin.dab(x, y, colourAt(markings, seed, along, across), opacity, light);
    skin.dab(
      x,
      y,
      [255, 255, 250],
      0.24 * ease(0.03, 0, Math.abs(across - 0.022)) * ease(0.65, 0.2, along) * opacity,
    );
    skin.dab(x, y, [14, 14, 18], ease(0.015, 0.008, Math.hypot(along - 0.075, side - 0.058)));
  });
  return skin;
}

/** The opacity of a ribbed fan that spreads from its root in the direction `aim`, `spread` radians each way. */
function fin(along: number, side: number, aim: number, spread: number, length: number): number {
  const off = (Math.atan2(side, along) - aim) / spread;
  if (Math.abs(off) >= 1) return 0;
  const out = Math.hypot(along, side) / (length * (1 - 0.34 * off * off));
  return (
    ease(1, 0.92, out) * ease(1, 0.85, Math.abs(off)) * (0.95 - 0.36 * out + 0.09 * out * Math.cos(off * 15))
  );
}

function colourAt({ ground, patches }: Markings, seed: number, along: number, across: number): Colour {
  return patches.reduce((under, { colour, share, size }, layer) => {
    const [x, y] = [along / size + 17.3 * seed, across / size + 7.7 * layer + 3.4];
    const field = 0.8 * noise(x, y) + 0.2 * noise(3.1 * x, 3.1 * y);
    const level = 0.25 + share / 2;
    return blend(under, colour, ease(level + 0.015, level - 0.015, field));
  }, ground);
}

/** The skin's opacity, blurred as a shadow under water is. */
export function shadowOf({ width, height, values }: Canvas): Float32Array {
  const blur = (read: (at: number) => number | undefined, step: number) =>
    new Float32Array(width * height).map((_, at) => {
      let sum = 0;
      for (let tap = -BLUR; tap <= BLUR; tap++) sum += read(at + tap * step) ?? 0;
      return sum / (2 * BLUR + 1);
    });
  const across = blur((at) => values[4 * at + 3], 1);
  return blur((at) => across[at], width);
}
