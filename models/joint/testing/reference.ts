import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { testData } from "../../../build/testing/paths.ts";
import type { Size } from "../../../shared/box.ts";
import { readSafetensors } from "../../graph/safetensors.ts";
import type { Tensor } from "../../graph/tensor.ts";
import { relativeError } from "../../testing/relative-error.ts";
import type { Reference } from "../../testing/seeded-weights.ts";
import { toDetection, type Found, type Outputs } from "../decode.ts";

export type Pair = [number, number];

export interface ExpectedDetection {
  box: number[];
  score: number;
  embeddingHead: number[];
}

export interface DecodeCase {
  input: Pair;
  threshold: number;
  results: { source: Pair; detections: ExpectedDetection[] }[];
}

export const sizeOf = ([width, height]: Pair): Size => ({ width, height });

export const readReference = (reference: Reference, file: string): unknown =>
  JSON.parse(readFileSync(testData("reference", reference, file), "utf8"));

/** One of the authors' tensors. Of a large one, only every `step`th value is kept. */
export function authorsTensor(reference: Reference, name: string): Tensor & { step: number } {
  const { tensors } = readReference(reference, "case.json") as {
    tensors: { name: string; shape: number[]; step: number }[];
  };
  const file = readSafetensors(readFileSync(testData("reference", reference, "case.safetensors")), reference);
  return { ...tensors.find((tensor) => tensor.name === name)!, data: file.read(name) };
}

export function errorAgainst(reference: Reference, name: string, ours: Float32Array): number {
  const { data, step } = authorsTensor(reference, name);
  return relativeError(
    ours.filter((_, i) => i % step === 0),
    data,
  );
}

/** Stands in for a network's heads, given their whole maps. */
export const headsFromMaps = (maps: Outputs) => (cells: number[]) => {
  const rows = Object.entries(maps).map(
    ([
      name,
      {
        shape: [, channels = 0],
        data,
      },
    ]) => {
      const at = (cell: number) =>
        Array.from({ length: channels }, (_, i) => data[(i * data.length) / channels + cell]!);
      return [name, { shape: [cells.length, channels], data: Float32Array.from(cells.flatMap(at)) }] as const;
    },
  );
  return Promise.resolve(Object.fromEntries(rows));
};

/** The references' tolerances. The order is free, since some scores are nearly equal. */
export function expectDetections(found: Found[], { input, results }: DecodeCase): void {
  const near = (ours: ArrayLike<number>, theirs: number[], tolerance: number) =>
    theirs.every((value, i) => Math.abs(ours[i]! - value) <= tolerance);
  for (const { source, detections } of results) {
    const ours = found.map((one) => toDetection(one, sizeOf(input), sizeOf(source)));
    const missing = detections.filter(
      ({ box, score, embeddingHead }) =>
        !ours.some(
          ({ x, y, width, height, ...own }) =>
            near([x, y, x + width, y + height], box, 0.01) &&
            near([own.score, ...own.embedding!.subarray(0, 6)], [score, ...embeddingHead], 1e-5),
        ),
    );
    expect(missing).toEqual([]);
    expect(ours).toHaveLength(detections.length);
  }
}
