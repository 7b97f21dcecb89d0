import { describe, expect, test } from "vitest";
import { evenOutSizes } from "./even-sizes.ts";
import type { FollowResult, FollowTask } from "./follow-task.ts";
import type { Sighting } from "./pursuit.ts";
import { anchorAt, boxAt, followScript, scripted, type Script } from "./testing/scripted.ts";

const walk = (frame: number) => boxAt(2 * frame);
const from = (frame: number, last: number): FollowTask => ({
  object: 1,
  start: anchorAt(frame, 2 * frame),
  last,
  memories: [],
});
const between = (first: number, last: number) => ({ ...from(first, last), end: anchorAt(last, 2 * last) });
const span = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const places = ({ boxes }: FollowResult) => boxes.map(({ frame, x }) => [frame, x]);
const walked = (first: number, last: number) => span(first, last).map((frame) => [frame, 2 * frame]);
const bridged = ({ boxes }: FollowResult) => boxes.filter((box) => box.bridged).map(({ frame }) => frame);
const only = async (...run: [FollowTask, Script]) => (await followScript([run[0]], run[1])).results[0]!;

describe("from one keyframe", () => {
  test("gives boxes in frame order either way, without the keyframe's", async () => {
    const { results, done } = await followScript([from(5, 9), from(5, 1), from(5, 5)], walk);
    expect(results.map(places)).toEqual([walked(6, 9), walked(1, 4), []]);
    expect(done).toBe(8);
  });

  test("bridges a hidden stretch, and gives nothing once the object is gone", async () => {
    const result = await only(from(1, 30), (frame) =>
      [2, 3, 8].includes(frame) || frame > 12 ? null : walk(frame),
    );
    expect(places(result)).toEqual(walked(2, 12));
    expect(bridged(result)).toEqual([2, 3, 8]);
  });

  test("stops looking when its patience ends, and counts the rest as done", async () => {
    const looked: number[] = [];
    const { done } = await followScript([from(1, 1000)], (frame) => (looked.push(frame), null), {
      patience: 3,
    });
    expect([looked, done]).toEqual([[2, 3, 4, 5], 999]);
  });

  const widthsAfter = (widths: number[], size: (at: number) => Sighting["size"]) =>
    evenOutSizes(
      widths.map((width, at) => ({ box: { ...boxAt(0), width }, score: 1, found: true, size: size(at) })),
    ).map(({ box }) => Math.round(box.width));

  test("gives a carried box the size between its measured neighbours", () => {
    expect(widthsAfter([20, 20, 20, 80], (at) => (at % 3 ? "carried" : "outlined"))).toEqual([
      20, 40, 60, 80,
    ]);
  });

  test("steadies the size of a mask but keeps a real change sharp, and leaves other models' boxes", () => {
    const widths = [49, 51, 49, 51, 25, 25];
    expect(widthsAfter(widths, () => "outlined")).toEqual([50, 50, 50, 50, 25, 25]);
    expect(widthsAfter(widths, () => undefined)).toEqual(widths);
  });

  test("keeps every box when told to", async () => {
    const { results } = await followScript([from(1, 3)], () => null, { keepEveryBox: true });
    expect(places(results[0]!)).toEqual([
      [2, -500],
      [3, -500],
    ]);
  });
});

describe("between two keyframes", () => {
  test.each([
    [1, 41],
    [41, 1],
  ])("takes out a drift, so that the path from %i to %i meets both", async (first, last) => {
    const drifting: Script = (frame, start) => boxAt(2 * frame + 0.15 * Math.abs(frame - start.frame));
    const { boxes, doubts } = await only(between(first, last), drifting);
    expect(boxes.map(({ frame }) => frame)).toEqual(span(2, 40));
    const errors = boxes.map(({ frame, x }) => Math.abs(x - 2 * frame));
    expect(Math.max(errors[0]!, errors.at(-1)!)).toBeLessThan(0.3);
    expect(Math.max(...errors)).toBeLessThan(3);
    expect(doubts).toEqual([]);
  });

  test("meets both where the model always boxes the object smaller than it was drawn", async () => {
    const tight = (frame: number) => ({ x: 2 * frame + 3, y: 3, width: 14, height: 14 });
    const begin = async (...start: Parameters<ReturnType<typeof scripted>>) => ({
      ...(await scripted(tight)(...start)),
      startBox: tight(start[0].frame),
    });
    const { boxes } = (await followScript([between(1, 41)], tight, { begin })).results[0]!;
    for (const box of [boxes[0]!, boxes.at(-1)!]) expect(box.width).toBeGreaterThan(19);
  });

  test("trusts the direction that arrives, and doubts the middle of the disagreement", async () => {
    const result = await only(between(1, 21), (frame, start) =>
      start.frame === 1 && frame >= 6 ? boxAt(300) : walk(frame),
    );
    expect(places(result)).toEqual(walked(2, 20));
    expect(result.doubts).toEqual([13]);
  });

  test("takes each end's own half where both go astray", async () => {
    const result = await only(between(1, 21), (frame, start) =>
      Math.abs(frame - start.frame) > 10 ? boxAt(300) : walk(frame),
    );
    expect(places(result)).toEqual(walked(2, 20));
    expect(result.doubts).toHaveLength(2);
  });

  test("bridges what neither sees, even after both have given up", async () => {
    const script: Script = (frame) => (frame > 5 && frame < 36 ? null : walk(frame));
    const result = (await followScript([between(1, 41)], script, { patience: 3 })).results[0]!;
    expect(places(result)).toEqual(walked(2, 40));
    expect(bridged(result)).toEqual(span(6, 35));
  });

  test("gives only the frames reached when it is stopped", async () => {
    const { results } = await followScript(
      [between(1, 41)],
      (frame) => (frame > 8 ? null : walk(frame)),
      {},
      10,
    );
    expect(places(results[0]!)).toEqual(walked(2, 8));
    expect(results[0]!.doubts).toEqual([]);
  });

  test("has nothing to do between neighbours", async () => {
    expect(await only(between(4, 5), walk)).toEqual({ boxes: [], doubts: [] });
  });
});

describe("several objects", () => {
  const oncoming = (frame: number) => boxAt(82 - 2 * frame, 4);
  const tasks = [from(1, 40), { object: 2, start: { ...oncoming(1), frame: 1 }, last: 40, memories: [] }];

  test("share each frame, wherever they start", async () => {
    const frames: number[] = [];
    const later = { ...from(3, 6), object: 2 };
    await followScript([from(1, 4), later, from(20, 21), from(3, 1)], walk, {
      onFrame: (frame) => frames.push(frame),
    });
    expect(frames).toEqual([2, 3, 4, 5, 6, 21, 2, 1]);
  });

  test("do not collapse when one is drawn to the other", async () => {
    const fickle: Script = (frame, start, taken) =>
      start.y === 0 || (frame > 14 && !taken.length) ? walk(frame) : oncoming(frame);
    const { results } = await followScript(tasks, fickle);
    expect(places(results[0]!)).toEqual(walked(2, 40));
    expect(places(results[1]!)).toEqual(span(2, 40).map((frame) => [frame, oncoming(frame).x]));
  });

  test("end one that finds only the other", async () => {
    const { results } = await followScript(tasks, (frame, start) =>
      start.y === 0 || frame > 10 ? walk(frame) : oncoming(frame),
    );
    expect(results.map(({ boxes }) => boxes.at(-1)!.frame)).toEqual([40, 10]);
  });
});
