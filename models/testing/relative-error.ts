/** ‖values − expected‖ / ‖expected‖, the measure in which the references state their tolerances. */
export function relativeError(values: Float32Array, expected: Float32Array): number {
  if (values.length !== expected.length) throw new Error(`${values.length} values, not ${expected.length}.`);
  const length = (of: Float32Array) => Math.sqrt(of.reduce((sum, value) => sum + value ** 2, 0));
  return length(values.map((value, i) => value - expected[i]!)) / length(expected);
}
