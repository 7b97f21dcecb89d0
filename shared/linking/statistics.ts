/** The value that `share` of the values lie below; 0 for none. */
export const quantile = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).sort()[Math.min(Math.floor(values.length * share), values.length - 1)] ?? 0;

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** Log odds, with certainty held at a thousand to one. */
export function logit(probability: number): number {
  const held = Math.min(Math.max(probability, 0.001), 0.999);
  return Math.log(held / (1 - held));
}

export const sigmoid = (odds: number): number => 1 / (1 + Math.exp(-odds));

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
