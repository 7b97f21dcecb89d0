import { expect, test } from "vitest";
import { row } from "../formats/testing/rows.ts";
import { evaluate } from "./evaluate.ts";
import { expectMetrics } from "./testing/expect-metrics.ts";

const walk = (id: number, frames: number[]) => frames.map((frame) => row({ id, frame, x: frame * 5 }));

test("a track that changes ID halfway loses half its association", () => {
  const metrics = evaluate(walk(1, [1, 2, 3, 4]), [...walk(7, [1, 2]), ...walk(9, [3, 4])], "MOT15");
  expectMetrics(metrics, {
    HOTA: Math.SQRT1_2,
    DetA: 1,
    AssA: 0.5,
    AssRe: 0.5,
    AssPr: 1,
    MOTA: 0.75,
    IDSW: 1,
    IDF1: 0.5,
  });
});

test("an empty side scores as in TrackEval", () => {
  const none = { HOTA: 0, LocA: 1, MOTA: 0, MOTP: 0, IDF1: 0 };
  expect(evaluate([], [], "MOT17")).toMatchObject(none);
  expect(evaluate([], [row()], "MOT17")).toMatchObject({ ...none, FP: 1, IDFP: 1 });
  expect(evaluate([row()], [], "MOT17")).toMatchObject({ ...none, FN: 1, IDFN: 1, ML: 1 });
});

test("a box on a distractor is forgiven, except in MOT15", () => {
  const truth = [row({ motClass: 1 }), row({ id: 2, x: 100, motClass: 7, ignore: true })];
  const tracks = [row(), row({ id: 2, x: 100 })];
  expect(evaluate(truth, tracks, "MOT17")).toMatchObject({ HOTA: 1, FP: 0, IDs: 1 });
  expect(evaluate(truth, tracks, "MOT15")).toMatchObject({ FP: 1, IDs: 2 });
});

test("refuses one ID twice in a frame, and a frame with too many boxes", () => {
  expect(() => evaluate([row()], [row(), row()], "MOT15")).toThrow("The tracks: ID 1 is in frame 1 twice");
  const crowd = Array.from({ length: 5001 }, (_, id) => row({ id }));
  expect(() => evaluate([row()], crowd, "MOT15")).toThrow("limit of 5,000 boxes");
});
