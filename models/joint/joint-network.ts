import type { Size } from "../../shared/box.ts";
import type { Device } from "../../shared/model-info.ts";
import { permuted, type Filters } from "../graph/filters.ts";
import { Graph, type Value } from "../graph/graph.ts";
import { add, apply, sliceChannels, transpose } from "../graph/operators.ts";
import { floats, type Tensor, type Weights } from "../graph/tensor.ts";

/** What both networks were trained on, whatever the video's shape. */
export const INPUT_SIZE: Size = { width: 1088, height: 608 };

const TAPS = 9;

/** The size of picture and the kind of device that a graph is built for. */
export type Target = Size & Pick<Device, "kind">;

/**
 * A network that detects and embeds at once. Most of its heads are only ever read where an object is, so it
 * comes in two parts, and the second runs on those few cells alone.
 */
export interface JointNetwork {
  /** Takes `pixels`. Gives the maps that show where objects are, and `features` [1, rows, columns, channels]. */
  trunk: (weights: Weights, input: Target) => Graph;
  /** Takes `patches` of the features. Gives [cells, channels] for each head. */
  heads: (weights: Weights) => Graph;
}

/** Building throws for a missing or misshapen tensor. */
export function checkTensors({ trunk, heads }: JointNetwork, weights: Weights): void {
  trunk(weights, { ...INPUT_SIZE, kind: "cpu" });
  heads(weights);
}

export const shrunk = ({ width, height }: Size, stride: number): Size => ({
  width: width / stride,
  height: height / stride,
});

export const channelsLast = (map: Value): Value => transpose(map, [0, 2, 3, 1]);

/** A new graph's picture: RGBA bytes come in, and become planes of red, green and blue from 0 to 1. */
export function imageInput({ width, height }: Size): Value {
  const pixels = new Graph().input({ name: "pixels", type: "uint8", shape: [1, height, width, 4] }, 4);
  const planes = transpose(apply("Cast", [pixels], { to: "float32" }), [0, 3, 1, 2]);
  return apply("Div", [sliceChannels(planes, 0, 3), floats([255], [])]);
}

/** A new graph's patches of a map that has these channels. */
export const patchesInput = (channels: number): Value =>
  new Graph().input({ name: "patches", type: "float32", shape: ["cells", TAPS * channels] }, TAPS * channels);

export function withOutputs(outputs: Record<string, Value>): Graph {
  const { graph } = Object.values(outputs)[0]!;
  for (const [name, value] of Object.entries(outputs)) graph.outputs.set(name, value.name);
  return graph;
}

/** What a convolution gives at the middle of each patch. */
export function convolvePatches(patches: Value, [weight, bias]: Filters): Value {
  const channels = weight.shape[0]!;
  const matrix = { ...permuted(weight, [2, 3, 1, 0]), shape: [patches.channels, channels] };
  return { ...add(apply("MatMul", [patches, matrix]), bias), channels };
}

/** The 3 × 3 neighbourhood of each cell, counted row by row, with zeros beyond the map. */
export function patchesAt({ shape: [, rows = 0, columns = 0, channels = 0], data }: Tensor, cells: number[]) {
  const patches = new Float32Array(cells.length * TAPS * channels);
  for (const [index, cell] of cells.entries())
    for (let tap = 0; tap < TAPS; tap++) {
      const row = Math.floor(cell / columns) + Math.floor(tap / 3) - 1;
      const column = (cell % columns) + (tap % 3) - 1;
      if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
      const from = (row * columns + column) * channels;
      patches.set(data.subarray(from, from + channels), (index * TAPS + tap) * channels);
    }
  return { shape: [cells.length, TAPS * channels], data: patches };
}
