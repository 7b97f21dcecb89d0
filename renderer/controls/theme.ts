export { colourOf } from "../../shared/id-colours.ts";

/** The style sheet's colours, for canvases. */
export const INK = {
  dark: "#0b0d10",
  panel: "#171a1f",
  raised: "#22262e",
  line: "#2a2f38",
  text: "#e7eaf0",
  quiet: "#98a1b0",
  accent: "#5b9dff",
  good: "#4fd1a5",
  warn: "#ffb454",
};

export const font = (size: number, weight = 500): string =>
  `${weight} ${size}px "Inter Variable", system-ui, sans-serif`;

let scale: number | undefined;
window.addEventListener("resize", () => (scale = undefined));

/** CSS pixels per unit of layout. It is above 1 on very large screens, where the style sheet enlarges everything. */
export const layoutScale = (): number =>
  (scale ??= parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);

export const units = (length: number): string => `${length / 16}rem`;

export function diamond(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  pen.moveTo(x, y - radius);
  pen.lineTo(x + radius, y);
  pen.lineTo(x, y + radius);
  pen.lineTo(x - radius, y);
  pen.closePath();
}
