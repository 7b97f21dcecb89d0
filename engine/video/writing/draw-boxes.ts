import { clip, type Box, type Size } from "../../../shared/box.ts";
import { colourOf } from "../../../shared/id-colours.ts";
import type { Picture } from "../../../shared/video.ts";
import type { MarkedFrame } from "../decoder-calls.ts";

type Levels = [luma: number, blue: number, red: number];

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
const [DARK, IGNORED] = [levelsOf("#0b0d10"), levelsOf("#98a1b0")];
/** Lines and digits grow by a pixel for each so many of the picture's shorter side. */
const PIXELS_PER_DOT = 360;

/**
 * Draws boxes that were placed on a picture of size `source`, each with its ID above it. The picture is in
 * yuv420p, as it is encoded, which spares each frame two conversions.
 */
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
      colour: ignore ? IGNORED : levelsOf(colourOf(id)),
    }))
    .filter((box) => clip(box, picture));
  for (const box of placed) outline(picture, box, dot, box.colour);
  // Tags go over all boxes, so that no line runs through a number.
  for (const box of placed) tag(picture, box, String(box.id), dot, box.colour);
}

function outline(picture: Picture, { x, y, width, height }: Box, line: number, colour: Levels): void {
  for (const top of [y, y + height - line]) fill(picture, { x, y: top, width, height: line }, colour);
  for (const left of [x, x + width - line]) fill(picture, { x: left, y, width: line, height }, colour);
}

function tag(picture: Picture, box: Box, text: string, dot: number, colour: Levels): void {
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

/** A colour's levels in BT.709, of limited range. */
function levelsOf(colour: string): Levels {
  const [red = 0, green = 0, blue = 0] = Buffer.from(colour.slice(1), "hex");
  const luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const chroma = (difference: number) => Math.round(128 + (224 / 255) * difference);
  return [Math.round(16 + (219 / 255) * luma), chroma((blue - luma) / 1.8556), chroma((red - luma) / 1.5748)];
}

/** Four pixels share a colour, which an edge takes for all of them. */
function fill(picture: Picture, box: Box, levels: Levels): void {
  const inside = clip(box, picture);
  if (!inside) return;
  let plane = 0;
  levels.forEach((level, index) => {
    const step = index === 0 ? 1 : 2;
    const width = picture.width / step;
    const [left, right] = [Math.floor(inside.x / step), Math.ceil((inside.x + inside.width) / step)];
    for (let y = Math.floor(inside.y / step); y < (inside.y + inside.height) / step; y++)
      picture.data.fill(level, plane + y * width + left, plane + y * width + right);
    plane += (width * picture.height) / step;
  });
}
