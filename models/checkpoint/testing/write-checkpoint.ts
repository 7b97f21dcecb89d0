import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { countOf, type Tensor } from "../../graph/tensor.ts";

export interface SavedTensor extends Tensor {
  name: string;
  dtype: "float32" | "int64";
}

function fourBytes(value: number): string {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32LE(value);
  return bytes.toString("latin1");
}

/** Pieces of a pickle, as text with one character a byte. */
export const pickled = {
  integer: (value: number) => `J${fourBytes(value)}`,
  text: (value: string) => `X${fourBytes(value.length)}${value}`,
  tuple: (...items: string[]) => `(${items.join("")}t`,
  dictionary: (entries: [string, string][]) =>
    `}(${entries.map(([key, value]) => pickled.text(key) + value).join("")}u`,
  call: (module: string, name: string, ...args: string[]) =>
    `c${module}\n${name}\n${pickled.tuple(...args)}R`,
};

const { integer, text, tuple, dictionary, call } = pickled;

export function pickledTensor(
  key: string,
  shape: readonly number[],
  {
    storage = "FloatStorage",
    elements = countOf(shape),
    strides = shape.map((_, axis) => countOf(shape.slice(axis + 1))),
  } = {},
): string {
  return call(
    "torch._utils",
    "_rebuild_tensor_v2",
    `${tuple(text("storage"), `ctorch\n${storage}\n`, text(key), text("cpu"), integer(elements))}Q`,
    integer(0),
    tuple(...shape.map(integer)),
    tuple(...strides.map(integer)),
    "\x89",
    call("collections", "OrderedDict"),
  );
}

/** PyTorch's zip container around one pickled value. The storages' keys are their places in the list. */
export async function writeArchive(path: string, value: string, storages: ArrayBufferLike[]): Promise<void> {
  const zip = new ZipFile();
  const add = (name: string, bytes: Buffer) =>
    zip.addBuffer(bytes, `archive/${name}`, { compress: false, mtime: new Date(2020, 0) });
  add("data.pkl", Buffer.from(`\x80\x02${value}.`, "latin1"));
  storages.forEach((storage, key) => add(`data/${key}`, Buffer.from(storage)));
  add("version", Buffer.from("3\n"));
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
}

/** What `torch.save({ "epoch": 30, weightsKey: state_dict }, path)` writes. */
export function writeCheckpoint(path: string, weightsKey: string, tensors: SavedTensor[]): Promise<void> {
  const weights = tensors.map(({ name, shape, dtype }, key): [string, string] => [
    name,
    pickledTensor(`${key}`, shape, { storage: dtype === "int64" ? "LongStorage" : "FloatStorage" }),
  ]);
  return writeArchive(
    path,
    dictionary([
      ["epoch", integer(30)],
      [weightsKey, dictionary(weights)],
    ]),
    tensors.map(({ dtype, data }) => (dtype === "int64" ? BigInt64Array.from(data, BigInt) : data).buffer),
  );
}
