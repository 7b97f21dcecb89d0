import { expect, test } from "vitest";
import { assign } from "../assignment.ts";
import { heaviestPairing } from "./heaviest-pairing.ts";
import { seeded } from "./testing/seeded.ts";

test("finds the same total as the solver on the full matrix", () => {
  const random = seeded(1);
  const upTo = (most: number) => 1 + Math.floor(random() * most);
  for (let round = 0; round < 1000; round++) {
    const [rows, columns, heaviest, density] = [upTo(25), upTo(25), upTo(20), random() ** 2];
    const cost = Float64Array.from({ length: rows * columns }, () =>
      random() < density ? -upTo(heaviest) : 0,
    );
    const links = [...cost]
      .map((value, at) => ({ row: Math.floor(at / columns), column: at % columns, weight: -value }))
      .filter(({ weight }) => weight > 0);
    const total = assign(rows, columns, cost).reduce(
      (sum, column, row) => (column < 0 ? sum : sum - cost[row * columns + column]!),
      0,
    );
    expect(heaviestPairing(links)).toBe(total);
  }
});
