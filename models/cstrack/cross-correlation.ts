import type { Size } from "../../shared/box.ts";
import type { Value } from "../graph/graph.ts";
import {
  add,
  apply,
  keepInFloat,
  leakyRelu,
  multiply,
  reshape,
  softmax,
  transpose,
} from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { floats, transposed, type Tensor } from "../graph/tensor.ts";

export const POOLED: Size = { width: 10, height: 6 };

/** [count, length]: the means of PyTorch's adaptive pooling, whose windows overlap and vary in size. */
function poolingMatrix(length: number, count: number): Tensor {
  const data = new Float32Array(count * length);
  for (let window = 0; window < count; window++) {
    const [from, to] = [Math.floor((window * length) / count), Math.ceil(((window + 1) * length) / count)];
    data.fill(1 / (to - from), window * length + from, window * length + to);
  }
  return { shape: [count, length], data };
}

function pool(x: Value, { width, height }: Size): Value {
  const turn = (map: Value) => transpose(map, [0, 1, 3, 2]);
  const across = apply("MatMul", [x, transposed(poolingMatrix(width, POOLED.width))]);
  return turn(apply("MatMul", [turn(across), transposed(poolingMatrix(height, POOLED.height))]));
}

/** Instance normalisation, which is a layer normalisation of each channel's row of pooled positions. */
export function positionsNormalised(rows: Value): Value {
  const all = (value: number) => floats(Array<number>(POOLED.width * POOLED.height).fill(value));
  return leakyRelu(
    apply("LayerNormalization", [rows, all(1), all(0)], { axis: -1, epsilon: { float: 1e-5 } }),
    0.3,
  );
}

/** [channels, 60]: what each channel shows, for one task. */
function describe(net: Scope, pooled: Value): Value {
  const { channels } = pooled;
  const filtered = keepInFloat(net.conv(pooled, { channels, kernel: 3 }));
  return positionsNormalised(reshape(filtered, [channels, POOLED.width * POOLED.height]));
}

const correlate = (a: Value, b: Value): Value => softmax(apply("MatMul", [a, transpose(b, [1, 0])]));

/**
 * The cross-correlation network (CCN). For each task, a matrix M [channels, channels] that mixes its self-
 * and cross-correlation. The task's features are M x + x.
 */
export function crossCorrelation(net: Scope, x: Value, size: Size): Record<"detection" | "identity", Value> {
  const pooled = pool(x, size);
  const first = describe(net.at("c_attention1.0"), pooled);
  const second = describe(net.at("c_attention2.0"), pooled);
  function mix(name: string, own: Value, other: Value): Value {
    const [share = 0] = net.tensor(name, [1]).data;
    return add(multiply(correlate(own, own), share), multiply(correlate(own, other), 1 - share));
  }
  return { detection: mix("w1", first, second), identity: mix("w2", second, first) };
}
