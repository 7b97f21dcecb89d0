import type { Tensor } from "../graph/tensor.ts";

const [FIRST_MEMORY, SECOND_MEMORY, EPSILON] = [0.9, 0.99, 1e-8];

/** AdamW (Loshchilov and Hutter, 2019) for one tensor, which each call changes in place. Only matrices decay. */
export function adam({ shape, data }: Tensor, weightDecay: number) {
  const [means, squares] = [new Float32Array(data.length), new Float32Array(data.length)];
  const decay = shape.length > 1 ? weightDecay : 0;
  let steps = 0;
  return (gradient: Float32Array, rate: number): void => {
    steps++;
    const [meanShare, squareShare] = [1 - FIRST_MEMORY ** steps, 1 - SECOND_MEMORY ** steps];
    for (let i = 0; i < data.length; i++) {
      const slope = gradient[i]!;
      const mean = (means[i] = FIRST_MEMORY * means[i]! + (1 - FIRST_MEMORY) * slope);
      const square = (squares[i] = SECOND_MEMORY * squares[i]! + (1 - SECOND_MEMORY) * slope * slope);
      data[i]! -= rate * (mean / meanShare / (Math.sqrt(square / squareShare) + EPSILON) + decay * data[i]!);
    }
  };
}
