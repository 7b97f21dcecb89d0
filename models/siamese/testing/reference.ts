import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratchFolder, testData } from "../../../build/testing/test-data.ts";
import type { Box, Size } from "../../../shared/box.ts";
import type { FrameSource, Picture } from "../../../shared/video.ts";
import type { ModelFile } from "../../catalogue.ts";
import { encodeOnnx } from "../../graph/encode-onnx.ts";
import { Graph, type Value } from "../../graph/graph.ts";
import { Scope } from "../../graph/scope.ts";
import { floats } from "../../graph/tensor.ts";
import type { FollowerOptions } from "../../open-follower.ts";
import { CPU, openSession, type Inputs } from "../../runtime/session.ts";
import {
  seededHash,
  seededTensor,
  seededWeights,
  writeSeededCheckpoint,
  type Seed,
} from "../../testing/seeded-weights.ts";
import type { Pass } from "../siamese-design.ts";

type Network = "mixformer" | "transt";
export type Row = [x: number, y: number, width: number, height: number];
export type SeededFrame = Size & { k: number };

export interface RecordedCrop {
  side: number;
  left: number;
  top: number;
  sha256: string;
}

export const referenceJson = (network: Network, name: string): unknown =>
  JSON.parse(readFileSync(testData("reference", network, `${name}.json`), "utf8"));

export const boxOf = ([x, y, width, height]: Row): Box => ({ x, y, width, height });

export function expectBox({ x, y, width, height }: Box, expected: Row, pixels: number): void {
  expect(largestDifference([x, y, width, height], expected)).toBeLessThan(pixels);
}

export const largestDifference = (values: Iterable<number>, expected: ArrayLike<number>): number =>
  Math.max(...Array.from(values, (value, i) => Math.abs(value - expected[i]!)));

function seededPicture({ k, width, height }: SeededFrame, level: (byte: number, colour: number) => number) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let i = 0; i < 3 * width * height; i++)
    data[i + Math.floor(i / 3)] = level(seededHash(k, i) >>> 24, i % 3);
  return { width, height, data };
}

export const noiseFrame = (frame: SeededFrame): Picture =>
  seededPicture(frame, (byte, colour) => (byte >> colour) + (colour === 2 ? 192 : 0));

export const speckleFrame = (k: number, size: Size = { width: 640, height: 480 }): Picture =>
  seededPicture({ ...size, k }, (byte) => (byte >= 128 ? 255 : 0));

export function expectCrop(crop: Picture, window: Box, { left, top, side, sha256 }: RecordedCrop): void {
  expect(window).toEqual({ x: left, y: top, width: side, height: side });
  const colours = crop.data.filter((_, i) => i % 4 < 3);
  expect(createHash("sha256").update(colours).digest("hex")).toBe(sha256);
}

/** A pass on seeded weights, which takes the reference's named inputs: crops that are already normalised. */
export async function openSeededPass<Output extends string>(
  network: Network,
  { side, build }: Pass<Output>,
  count: number | string,
) {
  const graph = new Graph();
  const crops = graph.input({ name: "crops", type: "float32", shape: [count, 3, side, side] }, 3);
  for (const [name, value] of Object.entries<Value>(build(new Scope(seededWeights(network)), crops)))
    graph.outputs.set(name, value.name);
  const session = await openSession<Output>(encodeOnnx(graph), CPU);
  onTestFinished(() => session.close());
  const { inputs } = referenceJson(network, "tensors") as { inputs: (Seed & { name: string })[] };
  return (names: string[], kept: Inputs = {}) => {
    const values = names.flatMap((name) => [
      ...seededTensor(inputs.find((input) => input.name === name)!).data,
    ]);
    return session.run({ ...kept, crops: floats(values, [names.length, 3, side, side]) });
  };
}

/** A seeded checkpoint, and the options to open it with on a video of speckled frames, one for each seed. */
export async function seededModel(network: Network, seeds: number[]) {
  const folder = scratchFolder();
  const path = join(folder, "checkpoint.pth");
  await writeSeededCheckpoint(network, path);
  const sha256 = createHash("sha256").update(readFileSync(path)).digest("hex");
  const model: ModelFile = { id: network, title: network, network, classes: [], path, sha256 };
  const video: FrameSource = {
    info: { width: 640, height: 480, frames: seeds.length, fps: 25, pixelAspect: 1 },
    read: (frame) => Promise.resolve(speckleFrame(seeds[frame - 1]!)),
  };
  const options: FollowerOptions = {
    model,
    video,
    device: "cpu",
    preset: "balanced",
    cacheFolder: folder,
    onNote: () => undefined,
  };
  return { model, options };
}
