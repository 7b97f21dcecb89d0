import { UserError } from "../../shared/user-error.ts";
import type { Value } from "./graph.ts";
import { affine, apply, keepInFloat, relu, slidingWindow, type Window } from "./operators.ts";
import { floats, showShape, type Tensor, type Weights } from "./tensor.ts";

/** PyTorch's default for both batch and layer normalisation. */
const EPSILON = 1e-5;

const MOST_LAYERS = 100;

interface Convolution extends Partial<Window> {
  channels: number;
  dilation?: number;
  groups?: number;
  /** The batch normalisation that follows. It is folded into the weights. */
  norm?: Scope;
  /** The normalisation's. */
  epsilon?: number;
  /** Whether the checkpoint holds one. By default it does, unless a normalisation follows. */
  bias?: boolean;
}

/** The layers under one prefix of a checkpoint's names, laid out as PyTorch saves them. */
export class Scope {
  constructor(
    private readonly weights: Weights,
    private readonly prefix = "",
  ) {}

  at(name: string | number): Scope {
    return new Scope(this.weights, `${this.prefix}${name}.`);
  }

  private has(name: string): boolean {
    return this.weights.shapeOf(this.prefix + name) !== undefined;
  }

  /**
   * The numbered layers in this list. A layer counts if it has any of the named tensors, and so does one
   * in a gap, so that an incomplete checkpoint is refused and not run as a shallower network.
   */
  layers(...tensors: string[]): Scope[] {
    const layers = Array.from({ length: MOST_LAYERS }, (_, index) => this.at(index));
    const last = layers.findLastIndex((layer) => tensors.some((name) => layer.has(name)));
    return layers.slice(0, Math.max(last, 0) + 1);
  }

  /** How many outputs the layer has. */
  get width(): number {
    return this.shapeOf("weight")[0] ?? 0;
  }

  shapeOf(name: string): readonly number[] {
    const shape = this.weights.shapeOf(this.prefix + name);
    if (!shape) throw this.wrongTensor(name, "is missing");
    return shape;
  }

  tensor(name: string, shape: readonly number[]): Tensor {
    const found = showShape(this.shapeOf(name));
    if (found !== showShape(shape)) throw this.wrongTensor(name, `is ${found}, not ${showShape(shape)}`);
    return { shape, data: this.weights.read(this.prefix + name) };
  }

  /** A convolution's weight and bias, with its normalisation folded in. */
  filters(inputs: number, layer: Convolution): [weight: Tensor, bias: Tensor] {
    const { channels, kernel = 1, groups = 1, norm, epsilon, bias: biased = !norm } = layer;
    const weight = this.tensor("weight", [channels, inputs / groups, kernel, kernel]);
    const bias = biased ? this.tensor("bias", [channels]) : floats(new Float32Array(channels));
    if (!norm) return [weight, bias];
    const { gains, offsets } = norm.batchNorm(channels, epsilon);
    const size = weight.data.length / channels;
    for (const [channel, gain] of gains.entries()) {
      for (let i = channel * size; i < (channel + 1) * size; i++) weight.data[i]! *= gain;
      bias.data[channel] = bias.data[channel]! * gain + offsets[channel]!;
    }
    return [weight, bias];
  }

  conv(x: Value, layer: Convolution): Value {
    const { channels, kernel = 1, stride = 1, dilation = 1, groups = 1 } = layer;
    const attributes = {
      ...slidingWindow(kernel, stride, layer.padding ?? dilation * (kernel >> 1)),
      dilations: [dilation, dilation],
      group: groups,
    };
    return { ...apply("Conv", [x, ...this.filters(x.channels, layer)], attributes), channels };
  }

  linear(x: Value, channels = x.channels): Value {
    return affine(x, this.tensor("weight", [channels, x.channels]), this.tensor("bias", [channels]));
  }

  /** The head of DETR and its kin: three linear layers with ReLUs between. In 8 bits it moves boxes badly. */
  perceptron(x: Value, outputs: number): Value {
    for (const layer of [0, 1]) x = relu(keepInFloat(this.at(layer).linear(x)));
    return keepInFloat(this.at(2).linear(x, outputs));
  }

  layerNorm(x: Value, epsilon = EPSILON): Value {
    const [gain, bias] = [this.tensor("weight", [x.channels]), this.tensor("bias", [x.channels])];
    return apply("LayerNormalization", [x, gain, bias], { axis: -1, epsilon: { float: epsilon } });
  }

  /** This batch normalisation as x × gain + offset, for each channel. */
  batchNorm(channels: number, epsilon = EPSILON): { gains: Float32Array; offsets: Float32Array } {
    const read = (name: string) => this.tensor(name, [channels]).data;
    const [mean, variance] = [read("running_mean"), read("running_var")];
    const gains = read("weight").map((gain, channel) => gain / Math.sqrt(variance[channel]! + epsilon));
    return { gains, offsets: read("bias").map((bias, channel) => bias - mean[channel]! * gains[channel]!) };
  }

  private wrongTensor(name: string, problem: string): UserError {
    const tensor = this.prefix + name;
    return new UserError(`${this.weights.source}: the tensor ${tensor} ${problem}. Is this the right model?`);
  }
}
