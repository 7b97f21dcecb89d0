import { floats, transposed, type Tensor } from "./tensor.ts";

/**
 * Without VNNI, x86 adds two neighbouring products of a byte and a weight in 16 bits, and clips the sum.
 * Keeping each such pair of weights within ±128 makes that impossible, and costs far less than a whole bit.
 * The limit leaves room for rounding to move each by a step.
 */
const MAX_PAIR = 126;
/** Leaves the rest of a 32-bit accumulator to the products. */
const MAX_BIAS = 2 ** 30;

/**
 * Rounds each output channel's weights, laid out as [inputs, taps], to whole steps. Kernels multiply
 * tap by tap with the inputs innermost, so that is the order in which weights pair up.
 */
function quantiseChannels({ shape, data }: Tensor, smallestStep: (channel: number) => number) {
  const [channels = 0, inputs = 0] = shape;
  const size = data.length / channels;
  const taps = size / inputs;
  const order = Int32Array.from({ length: size }, (_, i) => (i % inputs) * taps + Math.floor(i / inputs));
  const rounded = new Float32Array(data.length);
  const steps = new Float32Array(channels);
  for (let channel = 0; channel < channels; channel++) {
    const weights = data.subarray(channel * size, (channel + 1) * size);
    let reach = 0;
    for (let i = 0; i < size; i += 2) {
      const a = weights[order[i]!]!;
      const b = i + 1 < size ? weights[order[i + 1]!]! : 0;
      reach = Math.max(reach, Math.abs(a), Math.abs(b), Math.abs(a + b));
    }
    const step = (steps[channel] = Math.max(reach / MAX_PAIR, smallestStep(channel), 1e-20));
    // Neighbouring pixels are alike, so each tap makes up for the rounding of the one before.
    for (let i = 0, owed = 0; i < size; i++) {
      const exact = weights[i]! / step + (i % taps ? owed : 0);
      rounded[channel * size + i] = Math.round(exact);
      owed = exact - Math.round(exact);
    }
  }
  return { rounded: { shape, data: rounded }, steps };
}

const asOperands = ({ shape, data }: Tensor, steps: Float32Array) => [
  { shape, data: new Int8Array(data) },
  floats(steps),
  { shape: [steps.length], data: new Int8Array(steps.length) },
];

/** A convolution's weights, scales and zero points, and its bias in steps of the accumulator. */
export function quantiseFilters(filters: Tensor, bias: Tensor, inputStep: number) {
  const { rounded, steps } = quantiseChannels(
    filters,
    (channel) => Math.abs(bias.data[channel]!) / inputStep / MAX_BIAS,
  );
  const data = Int32Array.from(bias.data, (value, channel) =>
    Math.round(value / inputStep / steps[channel]!),
  );
  return { operands: asOperands(rounded, steps), bias: { shape: bias.shape, data } };
}

/** The weights, scales and zero points of a matrix [inputs, outputs]. */
export function quantiseMatrix(matrix: Tensor) {
  const { rounded, steps } = quantiseChannels(transposed(matrix), () => 0);
  return asOperands(transposed(rounded), steps);
}
