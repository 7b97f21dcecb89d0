import { z } from "zod";
import { UserError } from "../../shared/user-error.ts";
import { decodeFloats, FLOAT_TYPES } from "./float-types.ts";
import { countOf, showShape, type Bytes, type Weights } from "./tensor.ts";

const LENGTH_BYTES = 8;
/** Real headers take about 120 bytes a tensor. */
const MAX_HEADER_BYTES = 16_000_000;

const count = z.int().nonnegative();
const headerSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

/** The format has no signature, but its JSON header always starts at the ninth byte. */
export const looksLikeSafetensors = (file: Bytes): boolean =>
  file.subarray(4, LENGTH_BYTES + 1).toString("latin1") === "\0\0\0\0{";

/** Tensors are decoded only when read, so one of another type does no harm unless a network needs it. */
export function readSafetensors(file: Bytes, source: string): Weights {
  const damaged = (reason: string) =>
    new UserError(`${source} is not a whole safetensors file: ${reason}. Download or copy it again.`);

  if (!looksLikeSafetensors(file)) throw damaged("it does not start with a header");
  const headerBytes = file.subarray(0, 4).readUInt32LE();
  if (headerBytes > MAX_HEADER_BYTES) throw damaged(`its header claims ${headerBytes} bytes`);
  const body = LENGTH_BYTES + headerBytes;
  if (body > file.length) throw damaged("it ends inside its header");

  let header;
  try {
    const text = file.subarray(LENGTH_BYTES, body).toString();
    header = headerSchema.parse(
      JSON.parse(text, (key, value: unknown) => (key === "__metadata__" ? undefined : value)),
    );
  } catch {
    throw damaged("its header is not a list of tensors");
  }
  const entries = new Map(Object.entries(header));

  for (const [name, { dtype, shape, data_offsets: offsets }] of entries) {
    if (body + offsets[1] > file.length) throw damaged(`it ends before the tensor ${name} does`);
    const type = FLOAT_TYPES.get(dtype);
    if (type && offsets[1] - offsets[0] !== countOf(shape) * type.bytes)
      throw damaged(`the bytes of ${name} do not fill its shape ${showShape(shape)}`);
  }

  return {
    source,
    shapeOf: (name) => entries.get(name)?.shape,
    read(name) {
      const { dtype, data_offsets: offsets } = entries.get(name)!;
      return decodeFloats(file.subarray(body + offsets[0], body + offsets[1]), dtype, source, name);
    },
  };
}
