import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect } from "vitest";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import { UserError } from "../../../shared/user-error.ts";
import { countOf } from "../../graph/tensor.ts";
import { noise, safetensorsFile, safetensorsOf } from "../../testing/model-files.ts";
import { readWeights } from "../read-weights.ts";
import { pickled, pickledTensor, writeArchive } from "./write-checkpoint.ts";

/** For files of about a kilobyte. Time is the processor's, so that a busy machine fails nothing. */
const MAX_SECONDS = 1;
const MAX_MEGABYTES = 100;

const { dictionary, integer, text, call } = pickled;
const latin1 = (pickle: string) => Buffer.from(pickle, "latin1");
const VALUES = Float32Array.of(1, 2, 3, 4);

const stateDict = (b = pickledTensor("0", [2, 2], { strides: [1, 2] })) =>
  dictionary([
    [
      "state_dict",
      dictionary([
        ["a", pickledTensor("0", [4])],
        ["b", b],
      ]),
    ],
  ]);

/** PyTorch's older layout has no checksums, so damage gets furthest in it. */
const legacy = (value: string) =>
  Buffer.concat([
    Buffer.from("80028a0a6cfc9c46f9206aa850192e", "hex"),
    ...[integer(1001), "}", value, `](${text("0")}e`].map((part) => latin1(`\x80\x02${part}.`)),
    Buffer.from(BigInt64Array.of(4n).buffer),
    Buffer.from(VALUES.buffer),
  ]);

async function zipped(path: string): Promise<Buffer> {
  await writeArchive(path, stateDict(), [VALUES.buffer]);
  const checksum = Buffer.from(Uint32Array.of(crc32(latin1(`\x80\x02${stateDict()}.`))).buffer);
  return latin1(readFileSync(path, "latin1").replaceAll(checksum.toString("latin1"), "\0\0\0\0"));
}

const edge = fc.constantFrom(0, 1, 2, 4, -1, 255, 65_535, 2 ** 24, 2 ** 31 - 1, -(2 ** 31));
const sizes = fc.array(edge, { maxLength: 10 });

const splice = fc.record({
  at: fc.nat(2000),
  remove: fc.constantFrom(0, "as many", "as many", "as many", 1, 20, Infinity),
  add: fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    edge.map((value) => new Uint8Array(Int32Array.of(value).buffer)),
  ),
});

const damaged = (file: Buffer) =>
  fc.array(fc.noBias(splice), { minLength: 1, maxLength: 3 }).map((splices) =>
    splices.reduce((bytes, { at, remove, add }) => {
      const start = at % (bytes.length + 1);
      const end = start + (typeof remove === "number" ? remove : add.length);
      return Buffer.concat([bytes.subarray(0, start), add, bytes.subarray(end)]);
    }, file),
  );

/** Pickles that are well formed piece by piece, and in no sensible order. */
const strangePickle = fc
  .array(
    fc.constantFrom(
      ..."()]}Ntsuaeb0RQ\x81\x85\x86\x87\x93\x94",
      ...["q\x00", "h\x00", integer(-1), text("a"), text("_modules"), text("state_dict"), stateDict()],
      ...[pickledTensor("0", [4]), call("collections", "OrderedDict"), "ctorch._utils\n_rebuild_parameter\n"],
    ),
    { maxLength: 12 },
  )
  .map((pieces) => legacy(pieces.join("")));

const strangeTensor = fc
  .tuple(sizes, sizes, fc.constantFrom("FloatStorage", "HalfStorage", "LongStorage", "constructor"))
  .map(([shape, strides, storage]) =>
    legacy(
      stateDict(
        pickledTensor("0", shape, {
          storage,
          elements: 4,
          strides: shape.map((_, axis) => strides[axis] ?? 1),
        }),
      ),
    ),
  );

const strangeHeader = fc
  .record({
    dtype: fc.oneof(
      fc.constantFrom("F32", "F16", "BF16", "F64", "I64", "constructor", "__proto__"),
      fc.jsonValue(),
    ),
    shape: fc.oneof(sizes, fc.constant([4]), fc.jsonValue()),
    data_offsets: fc.oneof(fc.tuple(edge, edge), fc.constant([0, 16]), fc.jsonValue()),
  })
  .chain((entry) =>
    fc.oneof({ arbitrary: fc.constant(entry), weight: 9 }, { arbitrary: fc.jsonValue(), weight: 1 }),
  )
  .map((a) => safetensorsFile({ a }, VALUES));

/** Whether the file was read. Anything but whole tensors or a message that names the file is a fault. */
async function readOrRefuse(path: string): Promise<boolean> {
  try {
    const weights = await readWeights(path);
    for (const name of ["a", "b"]) {
      const shape = weights.shapeOf(name);
      if (shape) expect(weights.read(name).length).toBe(countOf(shape));
    }
    return true;
  } catch (error) {
    if (!(error instanceof UserError && error.message.includes(path))) throw error;
    return false;
  }
}

/** Reads so many damaged and contrived files of each kind. Returns how many of them were accepted. */
export async function fuzzReaders(numRuns: number, seed?: number): Promise<number> {
  const path = join(scratchFolder(), "model.pth");
  const sound = [legacy(stateDict()), await zipped(path), safetensorsOf({ a: noise([4]), b: noise([2, 2]) })];
  for (const file of sound) {
    writeFileSync(path, file);
    expect((await readWeights(path)).shapeOf("b")).toEqual([2, 2]);
  }
  let accepted = 0;
  async function withinCaps(file: Buffer) {
    writeFileSync(path, file);
    const before = process.resourceUsage();
    accepted += Number(await readOrRefuse(path));
    const after = process.resourceUsage();
    expect((after.userCPUTime - before.userCPUTime) / 1e6, "seconds").toBeLessThan(MAX_SECONDS);
    expect((after.maxRSS - before.maxRSS) / 1e3, "megabytes").toBeLessThan(MAX_MEGABYTES);
  }
  for (const files of [...sound.map(damaged), strangePickle, strangeTensor, strangeHeader])
    await fc.assert(fc.asyncProperty(files, withinCaps), { numRuns, seed, timeout: 30_000 });
  return accepted;
}
