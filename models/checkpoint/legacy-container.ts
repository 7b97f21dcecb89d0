import type { Bytes } from "../graph/tensor.ts";
import { loadPersistent, type Container, type Storage } from "./container.ts";
import { MAX_PICKLE_BYTES, Unpickler } from "./unpickle.ts";
import { Unreadable } from "./unreadable.ts";

const MAGIC_NUMBER = Buffer.from("8a0a6cfc9c46f9206aa85019", "hex");
const COUNT_BYTES = 8;

/** The number follows the pickle's protocol and, from protocol 4, a frame's length. */
export const looksLikeLegacy = (file: Bytes): boolean => file.subarray(0, 23).includes(MAGIC_NUMBER);

/** PyTorch before 1.6: five pickles, then each storage after a count of its elements. */
export function openLegacy(file: Bytes): Container {
  const storages = new Map<string, Storage>();
  const pickles = new Unpickler(file.subarray(0, MAX_PICKLE_BYTES), (id) => loadPersistent(id, storages));
  const [, , , saved, keys] = Array.from({ length: 5 }, () => pickles.next());
  const misplaced = () => new Unreadable("its tensors do not match its list of them");
  if (!Array.isArray(keys) || keys.length !== storages.size) throw misplaced();

  const starts = new Map<Storage, number>();
  let position = pickles.position;
  for (const key of keys) {
    const storage = storages.get(key as string);
    if (!storage || starts.has(storage)) throw misplaced();
    const start = position + COUNT_BYTES;
    if (start + storage.bytes > file.length) throw new Unreadable("it ends before its tensors do");
    if (file.subarray(position, start).readBigInt64LE() !== BigInt(storage.elements)) throw misplaced();
    starts.set(storage, start);
    position = start + storage.bytes;
  }
  return {
    saved,
    read: (storage, start, end) => file.subarray(starts.get(storage)! + start, starts.get(storage)! + end),
  };
}
