import { type Box, type Point, rounded, type Size } from "../../box.ts";
import { UserError } from "../../user-error.ts";
import type { Facts } from "../format.ts";
import { decimal, tidy } from "./numbers.ts";

export const ROTATED = "Rotated boxes were read as the upright boxes that enclose them.";

export const fromCorners = (left: number, top: number, right: number, bottom: number): Box => ({
  x: left,
  y: top,
  width: tidy(right - left),
  height: tidy(bottom - top),
});

/** Left, top, right and bottom, as written. */
export const corners = ({ x, y, width, height }: Box): string[] => [
  decimal(x),
  decimal(y),
  decimal(tidy(x + width)),
  decimal(tidy(y + height)),
];

export const enclosing = (xs: number[], ys: number[]): Box =>
  fromCorners(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));

/** The upright box round one that is turned clockwise about a point. */
export function upright({ x, y, width, height }: Box, degrees: number, pivot: Point): Box {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const offsets = [x, x + width].flatMap((cornerX) =>
    [y, y + height].map((cornerY) => ({ x: cornerX - pivot.x, y: cornerY - pivot.y })),
  );
  return rounded(
    enclosing(
      offsets.map((offset) => pivot.x + offset.x * cos - offset.y * sin),
      offsets.map((offset) => pivot.y + offset.x * sin + offset.y * cos),
    ),
  );
}

/** A box in pixels, from one in parts of the picture, where a whole side is `unit`. */
export const inPixels = (box: Box, picture: Size, unit: 1 | 100): Box => ({
  x: tidy((box.x * picture.width) / unit),
  y: tidy((box.y * picture.height) / unit),
  width: tidy((box.width * picture.width) / unit),
  height: tidy((box.height * picture.height) / unit),
});

export function needSize({ width, height }: Facts, fileName: string): Size {
  if (width && height) return { width, height };
  throw new UserError(
    `${fileName} gives boxes as parts of the picture, and not the picture's size. Say which video it belongs to, with --video or --seqinfo.`,
  );
}
