/** A number this close to one with four decimals is that number, plus the error of a sum or two. */
const FLOAT_NOISE = 1e-12;

/** A number with all its digits and no exponent, so that an imported one comes back unchanged. */
export function decimal(value: number): string {
  if (!(Math.abs(value) < 1e21)) throw new RangeError(`${value} cannot be written to an annotation file.`);
  const short = Math.round(value * 1e4) / 1e4;
  if (Math.abs(value - short) < FLOAT_NOISE) return String(short);
  if (Math.abs(value) >= 1e-6) return String(value);
  const [digits = "", exponent] = value.toExponential().split("e-");
  return `${value < 0 ? "-" : ""}0.${"0".repeat(Number(exponent) - 1)}${digits.replace(/\D/g, "")}`;
}

/** Undoes the error that a pixel takes on by way of far corners, or of shares with twelve decimals. */
export function tidy(pixel: number): number {
  const short = Math.round(pixel * 1e6) / 1e6;
  return Math.abs(pixel - short) < 1e-8 ? short + 0 : pixel;
}

/** A position as a part of the picture's side, where the whole side is `unit`. `tidy` gives the pixel back. */
export const share = (pixel: number, side: number, unit: 1 | 100): number =>
  Math.round((pixel / side) * 1e12) / (1e12 / unit);

export const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

/** Every format says -1 for a box with no track. */
export const idOrNull = (id: number): number | null => (id === -1 ? null : orNull(id));

export const padded = (number: number): string => String(number).padStart(6, "0");
