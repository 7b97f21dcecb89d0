import { UserError } from "../../shared/user-error.ts";

function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 0x400;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

let everyHalf: Float32Array | undefined;

function widenHalves(buffer: ArrayBuffer): Float32Array {
  const table = (everyHalf ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => halfToFloat(bits)));
  const halves = new Uint16Array(buffer);
  const values = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) values[i] = table[halves[i]!]!;
  return values;
}

const widenBrainFloats = (buffer: ArrayBuffer) =>
  new Float32Array(new Uint32Array(new Uint16Array(buffer)).map((x) => x << 16).buffer);

/** By the names that safetensors gives them. */
export const FLOAT_TYPES = new Map<string, { bytes: number; decode(buffer: ArrayBuffer): Float32Array }>([
  ["F32", { bytes: 4, decode: (buffer) => new Float32Array(buffer) }],
  ["F16", { bytes: 2, decode: widenHalves }],
  ["BF16", { bytes: 2, decode: widenBrainFloats }],
  ["F64", { bytes: 8, decode: (buffer) => new Float32Array(new Float64Array(buffer)) }],
]);

/** A copy of stored values as float32. `source` and `name` say which tensor it is, should its type be another. */
export function decodeFloats(stored: Uint8Array, dtype: string, source: string, name: string): Float32Array {
  const type = FLOAT_TYPES.get(dtype);
  if (!type)
    throw new UserError(`${source}: the tensor ${name} is ${dtype}. Use weights saved as F32, F16 or BF16.`);
  return type.decode(new Uint8Array(stored).buffer);
}
