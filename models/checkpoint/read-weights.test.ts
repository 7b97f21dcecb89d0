import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeWithData, scratchFolder, testData } from "../../build/testing/test-data.ts";
import { UserError } from "../../shared/user-error.ts";
import { countOf } from "../graph/tensor.ts";
import { safetensorsOf } from "../testing/model-files.ts";
import { seededHash } from "../testing/seeded-weights.ts";
import { readWeights } from "./read-weights.ts";
import { pickled, pickledTensor, writeArchive } from "./testing/write-checkpoint.ts";

const { call, dictionary, text } = pickled;

interface Expected {
  name: string;
  dtype: string;
  shape: number[];
  values: number[];
}

function samplesOf(reference: string): { path: string; tensors: Expected[] }[] {
  const listing = JSON.parse(readFileSync(testData("reference", reference, "container.json"), "utf8"));
  return listing.files.map(({ file, tensors }: any) => ({
    path: testData("reference", reference, file),
    tensors: tensors ?? listing.tensors,
  }));
}

function saved(content: Uint8Array | string): string {
  const path = join(scratchFolder(), "model.pth");
  writeFileSync(path, content);
  return path;
}

async function archive(value: string): Promise<string> {
  const path = saved("");
  await writeArchive(path, value, [Float32Array.of(1, 2, 3, 4).buffer]);
  return path;
}

describeWithData.each(["fairmot-dla34", "cstrack", "mixformer", "transt"])(
  "the containers of %s",
  (reference) => {
    test("give every tensor exactly", async () => {
      const samples = samplesOf(reference);
      expect(samples.length).toBeGreaterThan(1);
      for (const { path, tensors } of samples) {
        const weights = await readWeights(path);
        for (const { name, dtype, shape, values } of tensors) {
          expect(weights.shapeOf(name), name).toEqual(shape);
          if (dtype === "int64") expect(() => weights.read(name)).toThrow(`${name} is I64`);
          else expect([...weights.read(name)], name).toEqual(values);
        }
      }
    });

    test("are refused by name when cut off", async () => {
      for (const sample of samplesOf(reference)) {
        const whole = readFileSync(sample.path);
        const path = saved(whole);
        for (const length of [whole.length - 1, whole.length >> 1, 100, 15, 3]) {
          truncateSync(path, length);
          await expect(readWeights(path)).rejects.toMatchObject({
            name: "UserError",
            message: expect.stringContaining(path),
          });
        }
      }
    });

    test("give a message or tensors of a sane size, however they are damaged", async () => {
      const path = saved("");
      let [draws, refusals] = [0, 0];
      const random = (below: number) => seededHash(0, draws++) % below;
      for (const sample of samplesOf(reference))
        for (let round = 0; round < 150; round++) {
          const bytes = readFileSync(sample.path);
          for (let faults = 1 + random(3); faults > 0; faults--) {
            const start = random(bytes.length - 4);
            bytes.fill([0, 0x7f, 0xff, random(256)][random(4)]!, start, start + 1 + 3 * random(2));
          }
          writeFileSync(path, bytes);
          const sizes = await readWeights(path)
            .then((weights) =>
              sample.tensors
                .filter(({ name, dtype }) => dtype !== "int64" && weights.shapeOf(name))
                .map(({ name }) => [weights.read(name).length, countOf(weights.shapeOf(name)!)]),
            )
            .catch((error: unknown) => (expect(error).toBeInstanceOf(UserError), refusals++, []));
          for (const [read, stated] of sizes) expect([read, read! < bytes.length]).toEqual([stated, true]);
        }
      expect(refusals).toBeGreaterThan(100);
    });
  },
);

describe("a file", () => {
  const tensor = pickledTensor("0", [2, 2]);

  test("is told by its contents, not its name", async () => {
    const path = saved(safetensorsOf({ a: { shape: [2], data: Float32Array.of(5, 6) } }));
    expect([...(await readWeights(path)).read("a")]).toEqual([5, 6]);
  });

  test("never has what it names run", async () => {
    const witness = join(scratchFolder(), "ran");
    const hook = call("os", "system", text(`touch ${witness}`));
    const weights = await readWeights(
      await archive(
        dictionary([
          ["hook", hook],
          ["a", tensor],
        ]),
      ),
    );
    expect([[...weights.read("a")], existsSync(witness)]).toEqual([[1, 2, 3, 4], false]);
  });

  test("with a damaged value is refused when that tensor is read, and no sooner", async () => {
    const path = await archive(dictionary([["a", tensor]]));
    const bytes = readFileSync(path);
    bytes[bytes.indexOf(Buffer.from(Float32Array.of(3, 4).buffer))] = 1;
    writeFileSync(path, bytes);
    const weights = await readWeights(path);
    expect(() => weights.read("a")).toThrow("model.pth is damaged, in its entry archive/data/0");
  });

  /** Each level holds the one below twice, so 40 of them name 2⁴⁰ dictionaries. */
  const doubling = `}q\x000${`${dictionary([
    ["a", "h\x00"],
    ["b", "h\x00"],
  ])}q\x000`.repeat(40)}h\x00`;
  const only = (value: string) => dictionary([["a", value]]);

  test.each([
    ["holds no named tensors", tensor],
    ["the values of a do not fill its shape [5]", only(pickledTensor("0", [5], { elements: 4 }))],
    [
      "do not fill its shape [100000, 100000]",
      only(pickledTensor("0", [1e5, 1e5], { elements: 4, strides: [0, 0] })),
    ],
    ["data/0 is not the size of its tensor", only(pickledTensor("0", [2e9]))],
    ["data/1 is missing", only(pickledTensor("1", [4]))],
    ["unknown type torch.QInt8Storage", only(pickledTensor("0", [4], { storage: "QInt8Storage" }))],
    ["nested over 50 deep", `}q\x00${text("a")}h\x00s`],
    ["over 100,000 tensors and modules", doubling],
    ["a name of over 1000 characters", dictionary([["a".repeat(1001), tensor]])],
    ["over 1,000,000 parts", "N".repeat(1_000_001)],
    ["takes over 16 MB", text("a".repeat(16_000_000))],
  ])("is refused with: %s", async (message, value) => {
    await expect(readWeights(await archive(value))).rejects.toThrow(message);
  });

  test("of another kind, or too large, is refused", async () => {
    const path = saved("<html>Google Drive cannot scan this file</html>");
    await expect(readWeights(path)).rejects.toThrow("neither a PyTorch checkpoint nor a safetensors file");
    truncateSync(path, 4e9 + 1);
    await expect(readWeights(path)).rejects.toThrow("model.pth is over 4 GB");
    const zip = readFileSync(await archive(tensor), "latin1").replaceAll("data.pkl", "read.txt");
    await expect(readWeights(saved(Buffer.from(zip, "latin1")))).rejects.toThrow("unpack it first");
  });
});
