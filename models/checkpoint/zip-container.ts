import { on } from "node:events";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { Bytes } from "../graph/tensor.ts";
import { loadPersistent, type Container, type Storage } from "./container.ts";
import { MAX_PICKLE_BYTES, Unpickler } from "./unpickle.ts";
import { Unreadable } from "./unreadable.ts";

/** One for each tensor, the optimiser's included. Real checkpoints have under 5,000. */
const MAX_ENTRIES = 50_000;
const STORED = 0;
/** An entry's data follows a header, which ends with the lengths of the two fields after it. */
const HEADER_BYTES = 30;

/** The library's own reader throws, outside any promise, where a damaged archive gives a huge offset. */
class BytesReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: Bytes) {
    super();
  }

  override read(
    into: Buffer,
    at: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ) {
    const read = () => {
      if (this.file.subarray(position, position + length).copy(into, at) < length)
        throw new Error("it ends early");
    };
    Promise.resolve()
      .then(read)
      .then(() => done(null), done);
  }
}

async function listEntries(file: Bytes): Promise<Map<string, Entry>> {
  const open = promisify<BytesReader, number, Options, ZipFile>(yauzl.fromRandomAccessReader);
  const zip = await open(new BytesReader(file), file.length, { lazyEntries: true });
  const entries = new Map<string, Entry>();
  try {
    if (zip.entryCount > MAX_ENTRIES) throw new Error(`over ${MAX_ENTRIES.toLocaleString("en")} entries`);
    const arriving = on(zip, "entry", { close: ["end"] }) as AsyncIterable<[Entry]>;
    zip.readEntry();
    for await (const [entry] of arriving) {
      entries.set(entry.fileName, entry);
      zip.readEntry();
    }
  } finally {
    zip.close();
  }
  return entries;
}

/** PyTorch from 1.6: a pickle and the storages, uncompressed, in a folder of any name. */
export async function openZip(file: Bytes, path: string): Promise<Container> {
  const entries = await listEntries(file).catch((error: unknown) => {
    const reason = describeError(error).split(/[.:] /)[0]!.slice(0, 100);
    throw new Unreadable(`its zip archive is cut off or damaged (${reason})`);
  });
  const folder = [...entries.keys()].find((name) => /^[^/]*\/data\.pkl$/.test(name))?.split("/")[0];
  if (folder === undefined)
    throw new UserError(
      `${path} is a zip archive, but no PyTorch checkpoint. If it holds one, unpack it first.`,
    );

  function entryOf(name: string): Entry {
    const entry = entries.get(`${folder}/${name}`);
    if (!entry) throw new Unreadable(`its entry ${name} is missing`);
    if (entry.compressionMethod !== STORED) throw new Unreadable("it was packed again, with compression");
    return entry;
  }

  function read(entry: Entry, start = 0, end = Math.min(entry.uncompressedSize, MAX_PICKLE_BYTES)): Buffer {
    const damaged = () =>
      new UserError(`${path} is damaged, in its entry ${entry.fileName}. Download or copy it again.`);
    const headerEnd = entry.relativeOffsetOfLocalHeader + HEADER_BYTES;
    const lengths = file.subarray(headerEnd - 4, headerEnd);
    if (lengths.length < 4) throw damaged();
    const data = headerEnd + lengths.readUInt16LE(0) + lengths.readUInt16LE(2);
    if (data + entry.uncompressedSize > file.length) throw damaged();
    const bytes = file.subarray(data + start, data + end);
    // PyTorch can be told to leave its checksums at 0.
    if (bytes.length === entry.uncompressedSize && entry.crc32 && crc32(bytes) !== entry.crc32)
      throw damaged();
    return bytes;
  }

  const storages = new Map<string, Storage>();
  const saved = new Unpickler(read(entryOf("data.pkl")), (id) => loadPersistent(id, storages)).next();
  for (const { key, bytes } of storages.values())
    if (entryOf(`data/${key}`).uncompressedSize !== bytes || bytes > file.length)
      throw new Unreadable(`its entry data/${key} is not the size of its tensor`);
  return { saved, read: ({ key }, start, end) => read(entryOf(`data/${key}`), start, end) };
}
