import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithData, scratchFolder, testData } from "../../build/testing/test-data.ts";
import { countOf } from "../graph/tensor.ts";
import { createModelStore } from "../model-store.ts";
import { safetensorsFile } from "../testing/model-files.ts";
import { writeSeededCheckpoint, type Reference } from "../testing/seeded-weights.ts";
import { recogniseModel } from "./recognise-model.ts";

/** A file of zeros in a reference's shapes, which takes no room. A change of `undefined` leaves a tensor out. */
function hollowFile(reference: Reference, changes: Record<string, number[] | undefined> = {}): string {
  const { tensors } = JSON.parse(readFileSync(testData("reference", reference, "tensors.json"), "utf8"));
  const shapes: typeof changes = {
    ...Object.fromEntries(tensors.map(({ name, shape }: any) => [name, shape])),
    ...changes,
  };
  let end = 0;
  const entries = Object.entries(shapes).flatMap(([name, shape]) =>
    shape ? [[name, { dtype: "F16", shape, data_offsets: [end, (end += 2 * countOf(shape))] }]] : [],
  );
  const [path, header] = [
    join(scratchFolder(), "download.bin"),
    safetensorsFile(Object.fromEntries(entries)),
  ];
  writeFileSync(path, header);
  truncateSync(path, header.length + end);
  return path;
}

describeWithData("the authors' checkpoints", () => {
  test.each<[Reference, string, string]>([
    ["fairmot-dla34", "fairmot", "id.2.weight"],
    ["cstrack", "cstrack", "model.1.conv.weight"],
    ["mixformer", "mixformer", "score_branch.norm2.1.bias"],
    ["transt", "transt", "backbone.0.body.layer3.5.bn3.running_var"],
  ])("of %s are recognised, and a wrong tensor is named", async (reference, network, tensor) => {
    expect((await recogniseModel(hollowFile(reference))).network).toBe(network);
    await expect(recogniseModel(hollowFile(reference, { [tensor]: undefined }))).rejects.toThrow(
      `download.bin: the tensor ${tensor} is missing`,
    );
    await expect(recogniseModel(hollowFile(reference, { [tensor]: [7, 7] }))).rejects.toThrow(
      `download.bin: the tensor ${tensor} is [7, 7], not`,
    );
  });

  test("serve their catalogue ID once added, and a second one does not replace the first", async () => {
    const store = createModelStore(scratchFolder());
    const path = join(scratchFolder(), "transt (1).pth");
    await writeSeededCheckpoint("transt", path);
    const resolve = () => store.resolve("transt", { job: "follow" });
    await expect(resolve()).rejects.toThrow(/fetched by hand.*transt.pth.*models add/);

    expect(await store.add(path)).toMatchObject({
      id: "transt",
      job: "follow",
      installed: true,
      removable: true,
    });
    const { model } = await resolve();
    expect(await store.add(hollowFile("transt"))).toMatchObject({ id: "download", job: "follow" });
    expect((await resolve()).model).toEqual(model);
    await store.remove("transt");
    expect((await store.list()).filter(({ id }) => id === "transt")).toMatchObject([
      { installed: false, removable: false },
    ]);
  });

  test("that are used in place are hashed again once they change", async () => {
    const [store, path] = [createModelStore(scratchFolder()), hollowFile("fairmot-dla34")];
    const [first, second] = [await store.resolve(path), await store.resolve(path)];
    writeFileSync(path, readFileSync(path).fill(1, 30_000_000));
    expect(second).toEqual(first);
    expect(await store.resolve(path)).not.toEqual(first);
  });

  test("are told from VitTrack", async () => {
    const path = testData("models/object_tracking_vittrack_2023sep.onnx");
    expect((await recogniseModel(path)).network).toBe("vittrack");
  });
});
