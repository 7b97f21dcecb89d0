import type { Box, Size } from "../../shared/box.ts";

/** Red, green and blue, 0 to 255. */
export type Colour = readonly [number, number, number];

export const blend = (a: Colour, b: Colour, share: number): Colour => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/** 0 at `from`, 1 at `to`, and an S-curve between. */
export function ease(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** A fixed, random-looking number from 0 to 1 for each pair of whole numbers. */
export function chance(a: number, b: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x9e37, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth hills and hollows from 0 to 1, about one unit apart. */
export function noise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ease(0, 1, x - column);
  const down = ease(0, 1, y - row);
  const upper = chance(column, row) * (1 - across) + chance(column + 1, row) * across;
  const lower = chance(column, row + 1) * (1 - across) + chance(column + 1, row + 1) * across;
  return upper * (1 - down) + lower * down;
}

/** A picture to paint on. It starts transparent, and its colours are multiplied by their opacity. */
export class Canvas implements Size {
  /** Red, green and blue to 255, then opacity to 1. */
  readonly values: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.values = new Float32Array(4 * width * height);
  }

  /** Calls `visit` for each pixel of the canvas within the box. */
  each(box: Box, visit: (x: number, y: number) => void): void {
    const right = Math.min(this.width, box.x + box.width);
    const bottom = Math.min(this.height, box.y + box.height);
    for (let y = Math.max(0, Math.floor(box.y)); y < bottom; y++)
      for (let x = Math.max(0, Math.floor(box.x)); x < right; x++) visit(x, y);
  }

  everywhere(visit: (x: number, y: number) => void): void {
    this.each({ x: 0, y: 0, width: this.width, height: this.height }, visit);
  }

  around(x: number, y: number, reach: number, visit: (x: number, y: number) => void): void {
    this.each({ x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1 }, visit);
  }

  /** Lays a colour over a pixel, `light` times as bright. */
  dab(x: number, y: number, colour: Colour, opacity: number, light = 1): void {
    const { values } = this;
    const at = 4 * (y * this.width + x);
    for (let channel = 0; channel < 3; channel++)
      values[at + channel]! += (colour[channel]! * light - values[at + channel]!) * opacity;
    values[at + 3]! += (1 - values[at + 3]!) * opacity;
  }
}
