import type { Box, Point } from "../../shared/box.ts";
import { INK } from "../controls/theme.ts";

export type Pen = CanvasRenderingContext2D;

export const SHADE = "rgb(0 0 0 / 0.45)";

export function trace(pen: Pen, ...lines: Point[][]): void {
  pen.beginPath();
  for (const points of lines)
    points.forEach(({ x, y }, index) => (index === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
}

export function stroke(pen: Pen, colour: string, width: number, dash: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke();
}

/** On whole pixels, which is crisp and much quicker to draw, and over a dark line, which shows on any picture. */
export function outline(pen: Pen, box: Box, colour: string, width: number, dash: number[]): void {
  const half = (width % 2) / 2;
  const [x, y] = [Math.round(box.x - half) + half, Math.round(box.y - half) + half];
  const rectangle = [x, y, Math.round(box.x + box.width - x), Math.round(box.y + box.height - y)] as const;
  pen.setLineDash([]);
  pen.strokeStyle = SHADE;
  pen.lineWidth = width + 2;
  pen.strokeRect(...rectangle);
  pen.setLineDash(dash);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.strokeRect(...rectangle);
}

export function grips(pen: Pen, points: Point[], radius = 3): void {
  pen.beginPath();
  for (const { x, y } of points)
    pen.rect(Math.round(x) - radius, Math.round(y) - radius, 2 * radius, 2 * radius);
  stroke(pen, INK.dark, 2);
  pen.fillStyle = "#fff";
  pen.fill();
}
