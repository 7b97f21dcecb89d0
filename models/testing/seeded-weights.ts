import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { testData } from "../../build/testing/paths.ts";
import { writeCheckpoint, type SavedTensor } from "../checkpoint/testing/write-checkpoint.ts";
import { countOf, type Tensor, type Weights } from "../graph/tensor.ts";
import { safetensorsOf } from "./model-files.ts";

/** The entry of the checkpoint under which each network's authors keep the weights. */
const WEIGHTS_KEYS = { "fairmot-dla34": "state_dict", cstrack: "model", mixformer: "net", transt: "net" };

export type Reference = keyof typeof WEIGHTS_KEYS;

export interface Seed {
  k: number;
  shape: readonly number[];
  lo: number;
  hi: number;
}

interface Entry extends Seed {
  name: string;
  dtype: SavedTensor["dtype"];
  values?: number[];
}

/** The references' 32 bits for element `i` of tensor `k`. */
export function seededHash(k: number, i: number): number {
  let x = (i + Math.imul(k + 1, 0x9e3779b9)) | 0;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/** The references' rule for weights, inputs and synthetic maps alike. */
export function seededTensor({ k, shape, lo, hi }: Seed): Tensor {
  const data = new Float32Array(countOf(shape));
  const step = (hi - lo) / 2 ** 32;
  for (let i = 0; i < data.length; i++) data[i] = lo + step * seededHash(k, i);
  return { shape, data };
}

function entriesOf(reference: Reference): Entry[] {
  const text = readFileSync(testData("reference", reference, "tensors.json"), "utf8");
  return (JSON.parse(text) as { tensors: Entry[] }).tensors.map((entry, k) => ({ ...entry, k }));
}

const valuesOf = (entry: Entry) =>
  entry.values ? Float32Array.from(entry.values) : seededTensor(entry).data;

/** The weights on which a reference's outputs were computed. Each tensor is made when it is read. */
export function seededWeights(reference: Reference): Weights {
  const entries = new Map(entriesOf(reference).map((entry) => [entry.name, entry]));
  return {
    source: `the seeded ${reference} weights`,
    shapeOf: (name) => entries.get(name)?.shape,
    read: (name) => valuesOf(entries.get(name)!),
  };
}

/** Saves those weights as their authors would, or as safetensors where the path ends so. */
export async function writeSeededCheckpoint(reference: Reference, path: string): Promise<void> {
  const tensors = entriesOf(reference).map((entry) => ({ ...entry, data: valuesOf(entry) }));
  if (path.endsWith(".safetensors"))
    await writeFile(path, safetensorsOf(Object.fromEntries(tensors.map((tensor) => [tensor.name, tensor]))));
  else await writeCheckpoint(path, WEIGHTS_KEYS[reference], tensors);
}
