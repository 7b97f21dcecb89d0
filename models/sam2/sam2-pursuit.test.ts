import { expect, test, vi } from "vitest";
import { iou, type Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { floats } from "../graph/tensor.ts";
import { MASK_STRIDE } from "./layers.ts";
import { pursue } from "./sam2-pursuit.ts";
import type { Sam2 } from "./sam2.ts";

const INFO = { width: 320, height: 120, frames: 30, fps: 25, pixelAspect: 1 };
const SIZE = 128;
const SIDE = SIZE / MASK_STRIDE;
const NOTHING = new Float32Array();

/** Takes whatever is white for the object. */
const whiteFinder: Sam2 = {
  size: SIZE,
  device: { kind: "cpu", name: "CPU" },
  encode({ data }) {
    const logits = Array.from({ length: SIDE * SIDE }, (_, cell) => {
      const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)].map((at) => at * MASK_STRIDE + 2);
      return data[4 * (y! * SIZE + x!)]! / 12 - 10;
    });
    return Promise.resolve({ features: floats(logits), middle: floats([]), fine: floats([]) });
  },
  recognise: ({ features: { data: logits } }) =>
    Promise.resolve({ presence: 1, masks: [0, 1].map(() => ({ logits, overlap: 0.9, pointer: NOTHING })) }),
  segment: () => Promise.reject(new Error("A pursuit gives no prompt.")),
  memorise: () => Promise.resolve(NOTHING),
  close: () => Promise.resolve(),
};

const square = (x: number, side = 20): Box => ({ x, y: 60 - side / 2, width: side, height: side });

function pursuitOf(scene: (frame: number) => Box[], glances = 0, sam = whiteFinder) {
  function read(frame: number): Promise<Picture> {
    const data = new Uint8Array(4 * INFO.width * INFO.height);
    for (const { x, y, width, height } of scene(frame))
      for (let row = y; row < y + height; row++)
        data.fill(255, 4 * (row * INFO.width + x), 4 * (row * INFO.width + x + width));
    return Promise.resolve({ ...INFO, data });
  }
  const keyframe = { map: NOTHING, pointer: NOTHING, box: square(100), fill: [0, 0, 0] } as const;
  return pursue(
    sam,
    { info: INFO, read },
    { start: square(100), keyframe, recall: () => Promise.resolve([]) },
    { factor: 2.8, glances, leastMatch: 0.87 },
  );
}

test("keeps up with a dart past the window's edge, in the same frame", async () => {
  const { box, found } = await pursuitOf(() => [square(142)]).step(2);
  expect(found).toBe(true);
  expect(iou(box, square(142))).toBeGreaterThan(0.8);
});

test("takes nothing of another size for the lost object, and finds it again further off", async () => {
  const pursuit = pursuitOf((frame) => (frame < 4 ? [] : frame < 12 ? [square(125, 56)] : [square(165)]));
  for (let frame = 2; frame < 12; frame++) expect((await pursuit.step(frame)).found).toBe(false);
  for (let frame = 12; frame < 17; frame++) await pursuit.step(frame);
  expect(iou((await pursuit.step(17)).box, square(165))).toBeGreaterThan(0.8);
});

test("leaves a place that another object holds", async () => {
  const pursuit = pursuitOf(() => [square(102), square(70, 18)]);
  const first = await pursuit.step(2);
  expect(iou(first.box, square(102))).toBeGreaterThan(0.8);
  expect(iou((await pursuit.stepAgain!([first.box])).box, square(70, 18))).toBeGreaterThan(0.7);
});

test("runs the networks on one frame in three of an object that only moves, and at once when it changes", async () => {
  const encode = vi.fn((picture: Picture) => whiteFinder.encode(picture));
  const scene = (frame: number) => (frame < 9 ? [square(100 + 3 * frame)] : []);
  const pursuit = pursuitOf(scene, 2, { ...whiteFinder, encode });
  for (let frame = 2; frame < 9; frame++)
    expect(iou((await pursuit.step(frame)).box, scene(frame)[0]!)).toBeGreaterThan(0.8);
  expect(encode).toHaveBeenCalledTimes(3);
  expect((await pursuit.step(9)).found).toBe(false);
});

test("takes the object back at its whole size after it has dwindled behind something", async () => {
  const pursuit = pursuitOf((frame) =>
    frame < 16 ? [square(100, Math.max(22 - 2 * frame, 6))] : frame < 18 ? [] : [square(104)],
  );
  for (let frame = 2; frame < 24; frame++) await pursuit.step(frame);
  expect(iou((await pursuit.step(24)).box, square(104))).toBeGreaterThan(0.8);
});
