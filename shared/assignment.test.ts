import fc from "fast-check";
import { expect, test } from "vitest";
import { assign } from "./assignment.ts";

/** By trying everything: the most pairs, then the least cost. */
function best(matrix: number[][], used: number[] = []): { pairs: number; total: number } {
  const [costs, ...rest] = matrix;
  if (!costs) return { pairs: 0, total: 0 };
  const choices = costs.flatMap((cost, column) => {
    if (cost === Infinity || used.includes(column)) return [];
    const { pairs, total } = best(rest, [...used, column]);
    return [{ pairs: pairs + 1, total: total + cost }];
  });
  return [best(rest, used), ...choices].sort((a, b) => b.pairs - a.pairs || a.total - b.total)[0]!;
}

const cost = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constant(Infinity));
const matrices = fc
  .nat(5)
  .chain((columns) => fc.array(fc.array(cost, { minLength: columns, maxLength: columns }), { maxLength: 5 }));

test("makes the most pairs at the least cost, for any shape", () => {
  const property = fc.property(matrices, (matrix) => {
    const chosen = [...assign(matrix.length, matrix[0]?.length ?? 0, Float64Array.from(matrix.flat()))];
    const total = chosen.reduce((sum, column, row) => sum + (column < 0 ? 0 : matrix[row]![column]!), 0);
    const columns = chosen.filter((column) => column >= 0);
    expect(chosen).toHaveLength(matrix.length);
    expect(new Set(columns).size).toBe(columns.length);
    expect({ pairs: columns.length, total }).toEqual(best(matrix));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("pairs in order where all costs tie", () => {
  expect([...assign(3, 4, new Float64Array(12))]).toEqual([0, 1, 2]);
  expect([...assign(3, 2, new Float64Array(6))]).toEqual([0, 1, -1]);
});

test("takes NaN as forbidden, and leaves the costs alone", () => {
  const costs = Float64Array.of(NaN, 1, NaN, Infinity);
  expect([...assign(2, 2, costs)]).toEqual([1, -1]);
  expect([...costs]).toEqual([NaN, 1, NaN, Infinity]);
});
