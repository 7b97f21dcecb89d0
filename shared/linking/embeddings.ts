/** The dot product, since embeddings have unit length. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** `from` at 0, `to` at 1, and a straight line between. */
export function mixed(from: Float32Array, to: Float32Array, share: number): Float32Array {
  const result = new Float32Array(from.length);
  for (let i = 0; i < result.length; i++) result[i] = from[i]! + share * (to[i]! - from[i]!);
  return result;
}

/** Changes the vector. */
export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(cosine(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i]! /= length;
  return vector;
}
