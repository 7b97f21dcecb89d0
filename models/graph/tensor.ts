export type TensorData = Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array;

/** Values in row-major order. A scalar has the shape []. */
export interface Tensor<Data extends TensorData = Float32Array> {
  shape: readonly number[];
  data: Data;
}

/** A file's contents, whether in memory (a Buffer is one) or still on disk. */
export interface Bytes {
  length: number;
  /** Shorter than asked where the file ends first. */
  subarray(start: number, end: number): Buffer;
}

/** A network's published tensors, by name. */
export interface Weights {
  /** What to call them in a message, such as their file's path. */
  source: string;
  shapeOf(name: string): readonly number[] | undefined;
  /** A copy, which the caller may change. */
  read(name: string): Float32Array;
}

/** Building a network on these checks the name and shape of its every tensor, and reads none of them. */
export const withoutValues = (weights: Weights): Weights => ({ ...weights, read: () => new Float32Array() });

export const countOf = (shape: readonly number[]): number => shape.reduce((count, side) => count * side, 1);

export const showShape = (shape: readonly (number | string)[]): string => `[${shape.join(", ")}]`;

export const floats = (values: ArrayLike<number>, shape: readonly number[] = [values.length]): Tensor => ({
  shape,
  data: Float32Array.from(values),
});

export const integers = (values: readonly number[]): Tensor<BigInt64Array> => ({
  shape: [values.length],
  data: BigInt64Array.from(values, BigInt),
});

export function transposed({ shape: [rows = 0, columns = 0], data }: Tensor): Tensor {
  const result = new Float32Array(data.length);
  for (let row = 0; row * columns < data.length; row++)
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = data[row * columns + column]!;
  return { shape: [columns, rows], data: result };
}

/** The values along the last axis, at one place of the others. */
export function rowOf({ shape, data }: Tensor, row: number): Float32Array {
  const length = shape.at(-1)!;
  return data.subarray(row * length, (row + 1) * length);
}

/** A copy in row-major order of values that lie `strides` apart along each axis. */
export function gathered(data: Float32Array, shape: readonly number[], strides: readonly number[]): Tensor {
  // Weights without values stay so.
  const result = new Float32Array(Math.min(countOf(shape), data.length));
  let to = 0;
  function copy(axis: number, from: number): void {
    for (let i = 0; i < shape[axis]! && to < result.length; i++, from += strides[axis]!)
      if (axis + 1 < shape.length) copy(axis + 1, from);
      else result[to++] = data[from]!;
  }
  copy(0, 0);
  return { shape, data: result };
}
