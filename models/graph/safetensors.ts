import { z } from "zod";
import { UserError } from "../../shared/user-error.ts";
import { countOf, showShape, type Weights } from "./tensor.ts";

const LENGTH_BYTES = 8;
/** Real headers take about 120 bytes a tensor. */
const MAX_HEADER_BYTES = 16_000_000;

const count = z.int().nonnegative();
const headerSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 0x400;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

const FLOAT_TYPES = new Map<string, { bytes: number; decode(buffer: ArrayBuffer): Float32Array }>([
  ["F32", { bytes: 4, decode: (buffer) => new Float32Array(buffer) }],
  ["F16", { bytes: 2, decode: (buffer) => new Float32Array(new Uint16Array(buffer)).map(halfToFloat) }],
  [
    "BF16",
    {
      bytes: 2,
      decode: (buffer) =>
        new Float32Array(new Uint32Array(new Uint16Array(buffer)).map((x) => x << 16).buffer),
    },
  ],
]);

/** The format has no signature, but its JSON header always starts at the ninth byte. */
export const looksLikeSafetensors = (file: Buffer): boolean =>
  file[LENGTH_BYTES] === "{".charCodeAt(0) && file.readUInt32LE(4) === 0;

/** Tensors are decoded only when read, so one of another type does no harm unless a network needs it. */
export function readSafetensors(file: Buffer, source: string): Weights {
  const damaged = (reason: string) =>
    new UserError(`${source} is not a whole safetensors file: ${reason}. Download or copy it again.`);

  if (!looksLikeSafetensors(file)) throw damaged("it does not start with a header");
  const headerBytes = file.readUInt32LE(0);
  if (headerBytes > MAX_HEADER_BYTES) throw damaged(`its header claims ${headerBytes} bytes`);
  if (LENGTH_BYTES + headerBytes > file.length) throw damaged("it ends inside its header");
  const body = file.subarray(LENGTH_BYTES + headerBytes);

  let header;
  try {
    const text = file.toString("utf8", LENGTH_BYTES, LENGTH_BYTES + headerBytes);
    header = headerSchema.parse(
      JSON.parse(text, (key, value: unknown) => (key === "__metadata__" ? undefined : value)),
    );
  } catch {
    throw damaged("its header is not a list of tensors");
  }
  const entries = new Map(Object.entries(header));

  for (const [name, { dtype, shape, data_offsets: offsets }] of entries) {
    if (offsets[1] > body.length) throw damaged(`it ends before the tensor ${name} does`);
    const type = FLOAT_TYPES.get(dtype);
    if (type && offsets[1] - offsets[0] !== countOf(shape) * type.bytes)
      throw damaged(`the bytes of ${name} do not fill its shape ${showShape(shape)}`);
  }

  return {
    source,
    shapeOf: (name) => entries.get(name)?.shape,
    read(name) {
      const { dtype, data_offsets: offsets } = entries.get(name)!;
      const type = FLOAT_TYPES.get(dtype);
      if (!type)
        throw new UserError(
          `${source}: the tensor ${name} is ${dtype}. Use weights saved as F32, F16 or BF16.`,
        );
      return type.decode(new Uint8Array(body.subarray(...offsets)).buffer);
    },
  };
}
