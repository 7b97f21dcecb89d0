import { z } from "zod";
import { Inert } from "./unpickle.ts";
import { Unreadable } from "./unreadable.ts";

/** Each storage class, with its type as safetensors names it and the bytes of one element. */
const STORAGE_TYPES = new Map<string, [string, number]>([
  ["torch.FloatStorage", ["F32", 4]],
  ["torch.HalfStorage", ["F16", 2]],
  ["torch.BFloat16Storage", ["BF16", 2]],
  ["torch.DoubleStorage", ["F64", 8]],
  ["torch.LongStorage", ["I64", 8]],
  ["torch.IntStorage", ["I32", 4]],
  ["torch.ShortStorage", ["I16", 2]],
  ["torch.CharStorage", ["I8", 1]],
  ["torch.ByteStorage", ["U8", 1]],
  ["torch.BoolStorage", ["BOOL", 1]],
]);

/** A run of elements, of which one or more tensors are views. */
export class Storage {
  constructor(
    readonly key: string,
    readonly dtype: string,
    readonly elementBytes: number,
    readonly elements: number,
  ) {}

  get bytes(): number {
    return this.elements * this.elementBytes;
  }
}

/** What either of PyTorch's two file layouts holds. */
export interface Container {
  /** The value that was saved. */
  saved: unknown;
  /** Reads a part of a storage, in bytes. */
  read(storage: Storage, start: number, end: number): Buffer;
}

const storageId = z.tuple([
  z.literal("storage"),
  z.instanceof(Inert),
  z.string().max(100),
  z.unknown(),
  z.int().nonnegative(),
  z.null().optional(),
]);

/** Resolves what a checkpoint's pickle keeps outside itself, and notes each storage in `storages`. */
export function loadPersistent(id: unknown, storages: Map<string, Storage>): Storage | Inert {
  // The legacy layout keeps the source code of a module's class here.
  if (Array.isArray(id) && id[0] === "module" && id[1] instanceof Inert) return id[1];
  const { data } = storageId.safeParse(id);
  if (!data) throw new Unreadable("it describes a tensor's storage wrongly");
  const [, { name }, key, , elements] = data;
  const type = STORAGE_TYPES.get(name);
  if (!type) throw new Unreadable(`it holds tensors of the unknown type ${name.slice(0, 60)}`);
  if (!storages.has(key)) storages.set(key, new Storage(key, ...type, elements));
  return storages.get(key)!;
}
