import { expect, test } from "vitest";
import type { Row } from "../formats/row.ts";
import { row } from "../formats/testing/rows.ts";
import { lengthOf } from "../range.ts";
import { packBoxes } from "./boxes.ts";
import { compare } from "./comparison.ts";
import { differences } from "./differences.ts";
import { evaluate } from "./evaluate.ts";
import { crampedScene } from "./testing/cramped-scene.ts";

function between(truthRows: Row[], trackedRows: Row[]) {
  const [truth, tracked] = [packBoxes(truthRows, "truth"), packBoxes(trackedRows, "tracks")];
  return differences(truth, tracked, compare(truth, tracked, "MOT17"));
}

test("a switch, a missed stretch and an extra one are each placed and named by ID", () => {
  const rows = (id: number, frames: number[], x = 9) => frames.map((frame) => row({ id, frame, x }));
  const truth = rows(7, [1, 2, 3, 4, 5, 6]);
  expect(between(truth, [...rows(3, [1, 2]), ...rows(12, [6, 7, 8]), ...rows(5, [3], 300)])).toEqual([
    { kind: "switch", first: 6, last: 6, referenceId: 7, from: 3, to: 12 },
    {
      kind: "missed",
      first: 3,
      last: 5,
      referenceId: 7,
      place: { frame: 4, x: 9, y: 9, width: 20, height: 40 },
    },
    { kind: "extra", first: 3, last: 3, id: 5 },
    { kind: "extra", first: 7, last: 8, id: 12 },
  ]);
});

test("the differences add up to CLEAR's switches, misses and false positives", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { truth, tracks } = crampedScene(seed);
    const counts = { switch: 0, missed: 0, extra: 0 };
    for (const difference of between(truth, tracks)) counts[difference.kind] += lengthOf(difference);
    const { IDSW, FN, FP } = evaluate(truth, tracks, "MOT17");
    expect(counts).toEqual({ switch: IDSW, missed: FN, extra: FP });
  }
});
