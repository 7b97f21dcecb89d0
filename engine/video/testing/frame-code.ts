import { readFileSync } from "node:fs";
import { testData } from "../../../build/testing/paths.ts";
import type { Size } from "../../../shared/box.ts";

/** RGBA pixels: a Picture, or a canvas's ImageData. */
type Pixels = Size & { data: ArrayLike<number> };

const BITS = 10;

export function colourAt({ width, data }: Pixels, x: number, y: number): number[] {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [0, 1, 2, 3].map((channel) => data[at + channel]!);
}

/** The number that a trap clip shows in the cells of its top quarter. */
export function readCode(picture: Pixels): number {
  let code = 0;
  for (let cell = 0; cell < BITS; cell++) {
    const [, green] = colourAt(picture, ((cell + 0.5) * picture.width) / BITS, picture.height / 8);
    code = 2 * code + Number(green! > 127);
  }
  return code;
}

/** Whether the red corner is at the bottom left. */
export function isUpright(picture: Pixels): boolean {
  const [red, green, blue] = colourAt(picture, picture.width * 0.02, picture.height * 0.98);
  return red! > 160 && green! < 90 && blue! < 90;
}

/** A picture in the manner of the trap clips. */
export function drawCode(code: number, { width, height }: Size) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      if (y < height / 4)
        data.fill(255 * ((code >> (BITS - 1 - Math.floor((x * BITS) / width))) & 1), at, at + 3);
      else if (y > height * 0.75 && x < width / 4) data.set([255, 0, 0], at);
      // A drifting texture gives the encoder reason to predict frames from each other.
      else data.fill(128 + 60 * Math.sin((x + code) / 3) * Math.cos(y / 4), at, at + 3);
    }
  return { width, height, data };
}

export interface Trap extends Size {
  file: string;
  path: string;
  frames: number;
  /** What frame 1, 2, 3 and so on show. */
  codes: number[];
}

export function videoTraps(): Trap[] {
  const expected = JSON.parse(readFileSync(testData("video-traps/expected.json"), "utf8")) as Record<
    string,
    Trap
  >;
  return Object.entries(expected).map(([file, trap]) => ({
    ...trap,
    file,
    path: testData("video-traps", file),
  }));
}
