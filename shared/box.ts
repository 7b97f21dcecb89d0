export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** In 0-based continuous pixels of the upright, stored picture. It may reach outside the picture. */
export interface Box extends Point, Size {}

export const area = (box: Size): number => box.width * box.height;

export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export function sharedArea(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return width > 0 && height > 0 ? width * height : 0;
}

/** Intersection over union; 0 where the boxes do not meet. */
export function iou(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared === 0 ? 0 : shared / (area(a) + area(b) - shared);
}

/** The part of the box inside the picture, or null where there is none. */
export function clip(box: Box, picture: Size): Box | null {
  const x = Math.max(box.x, 0);
  const y = Math.max(box.y, 0);
  const width = Math.min(box.x + box.width, picture.width) - x;
  const height = Math.min(box.y + box.height, picture.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** `a` at 0, `b` at 1, and a straight line between. */
export const mix = (a: Box, b: Box, share: number): Box => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
  width: a.width + (b.width - a.width) * share,
  height: a.height + (b.height - a.height) * share,
});

const hundredths = (value: number) => Math.round(value * 100) / 100;

/** For computed boxes: a hundredth of a pixel is finer than any hand or model, and keeps exports readable. */
export const rounded = ({ x, y, width, height }: Box): Box => ({
  x: hundredths(x),
  y: hundredths(y),
  width: hundredths(width),
  height: hundredths(height),
});
