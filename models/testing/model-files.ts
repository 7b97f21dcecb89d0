import { join } from "node:path";
import { repository } from "../../build/testing/paths.ts";
import type { ModelFile } from "../catalogue.ts";
import { countOf, type Tensor, type Weights } from "../graph/tensor.ts";
import { createModelStore } from "../model-store.ts";

export const testHome = (...parts: string[]) => join(repository, ".cache/test-home", ...parts);

/** The published DETR, which is downloaded once for all tests. */
export async function publishedDetr(): Promise<ModelFile> {
  return (await createModelStore(testHome("models")).resolve("detr")).model as ModelFile;
}

export function safetensorsFile(header: object, body: ArrayBufferView = new Uint8Array()): Buffer {
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(text.length);
  return Buffer.concat([length, text, Buffer.from(body.buffer)]);
}

export function safetensorsOf(tensors: Record<string, Tensor>): Buffer {
  let end = 0;
  const header = Object.entries(tensors).map(([name, { shape, data }]) => [
    name,
    { dtype: "F32", shape, data_offsets: [end, (end += data.byteLength)] },
  ]);
  const bodies = Object.values(tensors).map(({ data }) => new Uint8Array(data.buffer));
  return Buffer.concat([safetensorsFile(Object.fromEntries(header) as object), ...bodies]);
}

export const weightsOf = (tensors: Record<string, Tensor>): Weights => ({
  source: "test.safetensors",
  shapeOf: (name) => tensors[name]?.shape,
  read: (name) => tensors[name]!.data.slice(),
});

/** Values between −height and height that look random, and are the same every time. */
export const noise = (shape: number[], height = 1): Tensor => ({
  shape,
  data: new Float32Array(countOf(shape)).map((_, i) => height * Math.sin((i + shape[0]!) ** 2)),
});
