import type { Value } from "../graph/graph.ts";
import { add, apply } from "../graph/operators.ts";
import { seededRandom } from "../graph/seeded-random.ts";
import { countOf, type Tensor } from "../graph/tensor.ts";

export interface Start {
  /** Scales the usual random weights. */
  gain?: number;
  bias?: number;
}

/**
 * The numbers that training changes, by name. Each is made at its first use and changed in place, so every
 * graph that is built from them holds their latest values.
 */
export class Trainables {
  readonly tensors = new Map<string, Tensor>();
  private readonly random = seededRandom(1);

  tensor(name: string, shape: number[], start: () => number): Tensor {
    if (!this.tensors.has(name))
      this.tensors.set(name, { shape, data: Float32Array.from({ length: countOf(shape) }, start) });
    return this.tensors.get(name)!;
  }

  /** A linear layer's weight, as [inputs, outputs], and its bias. */
  layer(name: string, inputs: number, outputs: number, { gain = 1, bias = 0 }: Start = {}): [Tensor, Tensor] {
    const reach = gain / Math.sqrt(inputs);
    return [
      this.tensor(`${name}.weight`, [inputs, outputs], () => reach * (2 * this.random() - 1)),
      this.tensor(`${name}.bias`, [outputs], () => bias),
    ];
  }

  linear(name: string, x: Value, channels: number, start?: Start): Value {
    const [weight, bias] = this.layer(name, x.channels, channels, start);
    return { ...add(apply("MatMul", [x, weight]), bias), channels };
  }
}
