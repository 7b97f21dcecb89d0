import type { Size } from "../../shared/box.ts";
import { convolve, type Filters } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import {
  add,
  apply,
  keepInFloat,
  multiply,
  reshape,
  sigmoid,
  sliceChannels,
  slidingWindow,
  transpose,
} from "../graph/operators.ts";
import type { Tensor } from "../graph/tensor.ts";
import type { Target } from "../joint/joint-network.ts";

const TAPS = 9;

/**
 * Reworks the filters that give each tap's (down, right) offset in pixels, then nine masks. They come to give
 * (right, down) from the cell's middle, in GridSample's units, where a map spans −1 to 1.
 */
function inGridUnits([weight, bias]: Filters, { width, height }: Size): Filters {
  const size = weight.data.length / (3 * TAPS);
  const [weights, biases] = [weight.data.slice(), bias.data.slice()];
  for (let channel = 0; channel < 2 * TAPS; channel++) {
    const [tap, from] = [channel >> 1, channel ^ 1];
    const [place, side] = channel % 2 ? [Math.floor(tap / 3) - 1, height] : [(tap % 3) - 1, width];
    for (let i = 0; i < size; i++) weights[channel * size + i] = (weight.data[from * size + i]! * 2) / side;
    biases[channel] = ((bias.data[from]! + place) * 2) / side;
  }
  return [
    { ...weight, data: weights },
    { ...bias, data: biases },
  ];
}

function cellMiddles({ width, height }: Size): Tensor {
  const data = new Float32Array(2 * width * height);
  for (let cell = 0; cell < width * height; cell++) {
    data[2 * cell] = (2 * (cell % width) + 1) / width - 1;
    data[2 * cell + 1] = (2 * Math.floor(cell / width) + 1) / height - 1;
  }
  return { shape: [1, 1, width * height, 2], data };
}

/** For GPUs, whose back ends lack DeformConv: one GridSample for all taps, then a 1 × 1 convolution. */
function sampleAndConvolve(x: Value, offsetsAndMasks: Filters, [weight, bias]: Filters, size: Size): Value {
  const cells = size.width * size.height;
  const taps = convolve(x, inGridUnits(offsetsAndMasks, size));
  const offsets = reshape(sliceChannels(taps, 0, 2 * TAPS), [1, TAPS, 2, cells]);
  const grid = add(transpose(offsets, [0, 1, 3, 2]), cellMiddles(size));
  const masks = reshape(sigmoid(sliceChannels(taps, 2 * TAPS, 3 * TAPS)), [1, 1, TAPS, cells]);
  const samples = multiply(apply("GridSample", [x, grid]), masks);
  const stacked = reshape(samples, [1, -1, size.height, size.width]);
  return convolve(stacked, [{ ...weight, shape: [weight.shape[0]!, x.channels * TAPS, 1, 1] }, bias]);
}

/** Modulated deformable 3 × 3 convolution (Zhu et al., 2019) of a map of the target's size. */
export function deformableConv(x: Value, offsetsAndMasks: Filters, filters: Filters, target: Target): Value {
  if (target.kind === "gpu") return sampleAndConvolve(x, offsetsAndMasks, filters, target);
  const [weight, bias] = filters;
  const taps = keepInFloat(convolve(x, offsetsAndMasks));
  const [offsets, masks] = [
    sliceChannels(taps, 0, 2 * TAPS),
    sigmoid(sliceChannels(taps, 2 * TAPS, 3 * TAPS)),
  ];
  return {
    ...apply("DeformConv", [x, weight, offsets, bias, masks], slidingWindow(3, 1)),
    channels: weight.shape[0]!,
  };
}
