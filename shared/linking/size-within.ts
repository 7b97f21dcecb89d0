import { area, type Size } from "../box.ts";

/** The size itself, or a smaller one of the same shape with about `mostPixels` pixels. */
export function sizeWithin(size: Size, mostPixels: number): Size {
  const scale = Math.min(1, Math.sqrt(mostPixels / area(size)));
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  return { width: scaled(size.width), height: scaled(size.height) };
}
