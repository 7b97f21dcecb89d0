import { expect, test } from "vitest";
import { clip, iou, type Box } from "../box.ts";
import { followScript } from "./testing/scripted.ts";

const STAGE = { width: 400, height: 200, fps: 25 };
const walker = (frame: number): Box => ({ x: 100 + 4 * frame, y: 50, width: 40, height: 100 });

/** The larger part of a box that a wall from `left` to `right` leaves in view. */
function beside(box: Box, left: number, right: number): Box | null {
  const [before, after] = [left - box.x, box.x + box.width - right].map((part) => Math.min(part, box.width));
  if (Math.max(before!, after!) < 6) return null;
  return before! > after!
    ? { ...box, width: before! }
    : { ...box, x: box.x + box.width - after!, width: after! };
}

async function follow(
  seen: (frame: number) => Box | null,
  last: number,
  wholeIn?: typeof STAGE,
  truth = walker,
) {
  const task = { object: 1, start: { ...truth(1), frame: 1 }, last, memories: [], wholeIn };
  const { boxes } = (await followScript([task], seen)).results[0]!;
  return { last: boxes.at(-1)!.frame, worst: Math.min(...boxes.map((box) => iou(box, truth(box.frame)))) };
}

test.each([
  ["a pole", 220, 228],
  ["a wall that hides it for a while", 220, 270],
])(
  "covers the whole of an object that passes behind %s, only where the label asks for that",
  async (_, left, right) => {
    const seen = (frame: number) => beside(walker(frame), left, right);
    expect((await follow(seen, 60, STAGE)).worst).toBeGreaterThan(0.85);
    expect((await follow(seen, 60)).worst).toBeLessThan(0.5);
  },
);

test("keeps the size of an object that goes behind something for good, or out of the picture", async () => {
  const hidden = await follow((frame) => beside(walker(frame), 260, 1000), 70, STAGE);
  const gone = await follow((frame) => clip(walker(frame), STAGE), 90, STAGE);
  expect([hidden.last, gone.last]).toEqual([38, 74]);
  expect(Math.min(hidden.worst, gone.worst)).toBeGreaterThan(0.85);
});

test("leaves an object that recedes, or that turns while it swerves", async () => {
  const receding = (frame: number) => ({ x: 100, y: 50, width: 80 - frame, height: 100 - frame });
  const turning = (frame: number) => {
    const turn = Math.max(0, 1 - Math.abs(frame - 30) / 6);
    return { ...walker(frame), x: walker(frame).x + 80 * turn, width: 40 - 30 * turn };
  };
  for (const truth of [receding, turning])
    expect((await follow(truth, 60, STAGE, truth)).worst).toBeGreaterThan(0.99);
});
