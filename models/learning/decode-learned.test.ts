import { expect, test } from "vitest";
import { floats } from "../graph/tensor.ts";
import { decodeLearned } from "./decode-learned.ts";

test("a frame may hold more objects than FairMOT's 500", () => {
  const side = 50;
  const map = (valuesAt: (cell: number) => number[]) =>
    floats(Array.from({ length: side ** 2 }, (_, cell) => valuesAt(cell)).flat(), [
      1,
      side,
      side,
      valuesAt(0).length,
    ]);
  const maps = {
    heat: map((cell) => [cell % 2 || Math.floor(cell / side) % 2 ? -9 : 2]),
    edges: map(() => [6, 6, 6, 6]),
    offset: map(() => [0.5, 0.5]),
    embedding: map(() => [1]),
  };
  const found = decodeLearned(maps, ["cell"], { width: 800, height: 800 });
  expect(found).toHaveLength(625);
  expect(found[1]).toMatchObject({ x: 28, y: -4, width: 24, height: 24, label: "cell" });
});
