import { expect } from "vitest";

/** Every expected key, to within 5e-10. */
export function expectMetrics(actual: object, expected: Record<string, number>, message?: string) {
  const close = Object.entries(expected).map(([key, value]) => [key, expect.closeTo(value, 9) as unknown]);
  expect(actual, message).toMatchObject(Object.fromEntries(close));
}
