import type { Size } from "../../shared/box.ts";
import { convolve, type Filters } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import { add, apply, sigmoid } from "../graph/operators.ts";
import type { Tensor } from "../graph/tensor.ts";
import { reshape, sliceChannels } from "../joint/joint-network.ts";

const TAPS = 9;

/**
 * Reworks the filters that give each tap's (down, right) offset in pixels, then nine masks. They come to give
 * (right, down) from the cell's middle, in GridSample's units, where a map spans −1 to 1.
 */
function inGridUnits({ weight, bias }: Filters, { width, height }: Size): Filters {
  const size = weight.data.length / (3 * TAPS);
  const [weights, biases] = [weight.data.slice(), bias.data.slice()];
  for (let channel = 0; channel < 2 * TAPS; channel++) {
    const [tap, from] = [channel >> 1, channel ^ 1];
    const [place, side] = channel % 2 ? [Math.floor(tap / 3) - 1, height] : [(tap % 3) - 1, width];
    for (let i = 0; i < size; i++) weights[channel * size + i] = (weight.data[from * size + i]! * 2) / side;
    biases[channel] = ((bias.data[from]! + place) * 2) / side;
  }
  return { weight: { ...weight, data: weights }, bias: { ...bias, data: biases } };
}

function cellMiddles({ width, height }: Size): Tensor {
  const data = new Float32Array(2 * width * height);
  for (let cell = 0; cell < width * height; cell++) {
    data[2 * cell] = (2 * (cell % width) + 1) / width - 1;
    data[2 * cell + 1] = (2 * Math.floor(cell / width) + 1) / height - 1;
  }
  return { shape: [1, 1, width * height, 2], data };
}

/**
 * Modulated deformable 3 × 3 convolution (Zhu et al., 2019). It is one GridSample and a 1 × 1 convolution,
 * because GPU back ends lack DeformConv.
 */
export function deformableConv(x: Value, size: Size, offsetsAndMasks: Filters, filters: Filters): Value {
  const cells = size.width * size.height;
  const taps = convolve(x, inGridUnits(offsetsAndMasks, size));
  const offsets = reshape(sliceChannels(taps, 0, 2 * TAPS), [1, TAPS, 2, cells]);
  const grid = add(apply("Transpose", [offsets], { perm: [0, 1, 3, 2] }), cellMiddles(size));
  const masks = reshape(sigmoid(sliceChannels(taps, 2 * TAPS, 3 * TAPS)), [1, 1, TAPS, cells]);
  const samples = apply("Mul", [apply("GridSample", [x, grid]), masks]);
  const stacked = reshape(samples, [1, x.channels * TAPS, size.height, size.width]);
  const weight = { ...filters.weight, shape: [filters.weight.shape[0]!, stacked.channels, 1, 1] };
  return convolve(stacked, { ...filters, weight });
}
