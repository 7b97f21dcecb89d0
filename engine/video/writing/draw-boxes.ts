import { clip, type Box, type Size } from "../../../shared/box.ts";
import { colourOf } from "../../../shared/id-colours.ts";
import type { Picture } from "../../../shared/video.ts";
import type { MarkedFrame } from "../decoder-calls.ts";

/** The digits 0 to 9 side by side, since no font can be counted on. */
const DIGITS = [
  " ###    #    ###   ###     #  #####   ##  #####  ###   ### ",
  "#   #  ##   #   # #   #   ##  #      #        # #   # #   #",
  "#   #   #       #     #  # #  ####  #        #  #   # #   #",
  "#   #   #      #    ##  #  #      # ####     #   ###   ####",
  "#   #   #     #       # #####     # #   #   #   #   #     #",
  "#   #   #    #    #   #    #  #   # #   #   #   #   #    # ",
  " ###   ###  #####  ###     #   ###   ###    #    ###   ##  ",
];
const DIGIT_STEP = 6;
const [DARK, IGNORED] = ["#0b0d10", "#98a1b0"];
/** Lines and digits grow by a pixel for each so many of the picture's shorter side. */
const PIXELS_PER_DOT = 360;

/** Draws boxes that were placed on a picture of size `source`, each with its ID above it. */
export function drawBoxes(picture: Picture, boxes: MarkedFrame["boxes"], source: Size): void {
  const dot = Math.ceil(Math.min(picture.width, picture.height) / PIXELS_PER_DOT);
  const [across, down] = [picture.width / source.width, picture.height / source.height];
  const placed = boxes
    .toSorted((a, b) => +b.ignore - +a.ignore)
    .map(({ x, y, width, height, id, ignore }) => ({
      x: Math.round(x * across),
      y: Math.round(y * down),
      width: Math.round(width * across),
      height: Math.round(height * down),
      id,
      colour: ignore ? IGNORED : colourOf(id),
    }))
    .filter((box) => clip(box, picture));
  for (const box of placed) outline(picture, box, dot, box.colour);
  // Tags go over all boxes, so that no line runs through a number.
  for (const box of placed) tag(picture, box, String(box.id), dot, box.colour);
}

function outline(picture: Picture, { x, y, width, height }: Box, line: number, colour: string): void {
  for (const top of [y, y + height - line]) fill(picture, { x, y: top, width, height: line }, colour);
  for (const left of [x, x + width - line]) fill(picture, { x: left, y, width: line, height }, colour);
}

function tag(picture: Picture, box: Box, text: string, dot: number, colour: string): void {
  const [width, height] = [(text.length * DIGIT_STEP + 1) * dot, (DIGITS.length + 2) * dot];
  const [x, y] = [Math.max(0, Math.min(box.x, picture.width - width)), Math.max(0, box.y - height)];
  fill(picture, { x, y, width, height }, colour);
  for (const [row, dots] of DIGITS.entries())
    for (let column = 0; column < text.length * DIGIT_STEP; column++) {
      const digit = Number(text[Math.floor(column / DIGIT_STEP)]);
      if (dots[digit * DIGIT_STEP + (column % DIGIT_STEP)] === "#")
        fill(picture, { x: x + (column + 1) * dot, y: y + (row + 1) * dot, width: dot, height: dot }, DARK);
    }
}

function fill(picture: Picture, box: Box, colour: string): void {
  const inside = clip(box, picture);
  if (!inside) return;
  const { buffer, byteOffset, length } = picture.data;
  const [bytes, pixel] = [
    Buffer.from(buffer, byteOffset, length),
    Buffer.from(`${colour.slice(1)}ff`, "hex"),
  ];
  for (let y = inside.y; y < inside.y + inside.height; y++) {
    const start = 4 * (y * picture.width + inside.x);
    bytes.fill(pixel, start, start + 4 * inside.width);
  }
}
