import { UserError } from "../../shared/user-error.ts";
import type { Value } from "./graph.ts";
import { add, apply, slidingWindow } from "./operators.ts";
import { showShape, transposed, type Tensor, type Weights } from "./tensor.ts";

/** PyTorch's default for both batch and layer normalisation. */
const EPSILON = 1e-5;

interface Convolution {
  channels: number;
  kernel?: number;
  stride?: number;
  /** The batch normalisation that follows. It is folded into the weights, and stands in for the bias. */
  norm?: Scope;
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

  conv(x: Value, { channels, kernel = 1, stride = 1, norm }: Convolution): Value {
    const weight = this.tensor("weight", [channels, x.channels, kernel, kernel]);
    const bias = norm ? norm.foldInto(weight) : this.tensor("bias", [channels]);
    return { ...apply("Conv", [x, weight, bias], slidingWindow(kernel, stride)), channels };
  }

  linear(x: Value, channels = x.channels): Value {
    const weight = transposed(this.tensor("weight", [channels, x.channels]));
    return { ...add(apply("MatMul", [x, weight]), this.tensor("bias", [channels])), channels };
  }

  layerNorm(x: Value): Value {
    const [gain, bias] = [this.tensor("weight", [x.channels]), this.tensor("bias", [x.channels])];
    return apply("LayerNormalization", [x, gain, bias], { axis: -1, epsilon: { float: EPSILON } });
  }

  /** Scales a convolution's filters by this batch normalisation, and returns the bias that completes it. */
  private foldInto({ shape: [channels = 0], data: filters }: Tensor): Tensor {
    const read = (name: string) => this.tensor(name, [channels]).data;
    const [gain, bias, mean, variance] = [
      read("weight"),
      read("bias"),
      read("running_mean"),
      read("running_var"),
    ];
    const size = filters.length / channels;
    for (let channel = 0; channel < channels; channel++) {
      const scale = gain[channel]! / Math.sqrt(variance[channel]! + EPSILON);
      for (let i = channel * size; i < (channel + 1) * size; i++) filters[i]! *= scale;
      bias[channel]! -= mean[channel]! * scale;
    }
    return { shape: [channels], data: bias };
  }

  private wrongTensor(name: string, problem: string): UserError {
    const tensor = this.prefix + name;
    return new UserError(`${this.weights.source}: the tensor ${tensor} ${problem}. Is this the right model?`);
  }
}
