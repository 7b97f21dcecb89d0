import fc from "fast-check";
import { expect, test } from "vitest";
import { formatMotRow } from "./mot-writer.ts";
import { readMot, row } from "../testing/rows.ts";

test("writes both formats from 1-based pixels", () => {
  const distractor = row({ ignore: true, motClass: 7, visibility: 0.25, score: 0.5 });
  expect(formatMotRow(distractor, "mot")).toBe("1,1,10,10,20,40,0,7,0.25\n");
  expect(formatMotRow(distractor, "mot-results")).toBe("1,1,10,10,20,40,0.5,-1,-1,-1\n");
  expect(formatMotRow(row({ id: null }), "mot")).toBe("1,-1,10,10,20,40,1,1,-1\n");
  expect(formatMotRow(row(), "mot-results")).toBe("1,1,10,10,20,40,1,-1,-1,-1\n");
});

test("writes no noise, exponent, negative zero or NaN", () => {
  const noisy = row({ x: -1 - 1e-15, y: 0.1 + 0.2, width: 1920.3 - 1900.1, score: -1.25e-7 });
  expect(formatMotRow(noisy, "mot-results")).toBe("1,1,0,1.3,20.2,40,-0.000000125,-1,-1,-1\n");
  expect(() => formatMotRow(row({ x: NaN }), "mot")).toThrow(RangeError);
});

test("imported numbers come back as they were", () => {
  const decimals = fc
    .tuple(fc.integer({ min: -4e6, max: 4e6 }), fc.nat(6))
    .map(([digits, places]) => digits / 10 ** places);
  const singles = fc.integer({ min: -1e6, max: 1e8 }).map((seed) => Math.fround(seed / 30011));
  const number = fc.oneof(decimals, singles);
  const property = fc.property(number, number, (corner, size) => {
    const line = `1,1,${corner},0.1,${Math.abs(size)},116.24470520019531,1,1,0.86014\n`;
    expect(formatMotRow(readMot(line).rows[0]!, "mot")).toBe(line);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
