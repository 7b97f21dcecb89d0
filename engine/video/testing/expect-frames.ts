import fc from "fast-check";
import { expect, onTestFinished } from "vitest";
import { openVideo, type OpenVideo } from "../open-video.ts";
import { readCode } from "./frame-code.ts";

/** Opens a video, waits for its index, and closes it when the test ends. */
export async function openIndexed(...request: Parameters<typeof openVideo>): Promise<OpenVideo> {
  const video = await openVideo(...request);
  onTestFinished(video.close);
  await video.indexed;
  return video;
}

/** Reads every frame in order, backward and at random, with all the reads of a pass under way at once. */
export async function expectCodes(video: OpenVideo, codes: number[]): Promise<void> {
  expect(video.info.frames).toBe(codes.length);
  const forward = codes.map((_, at) => at + 1);
  const [shuffled] = fc.sample(fc.shuffledSubarray(forward, { minLength: codes.length }), {
    seed: 1,
    numRuns: 1,
  });
  for (const order of [forward, forward.toReversed(), shuffled!]) {
    const pictures = await Promise.all(order.map((frame) => video.read(frame)));
    expect(pictures.map(readCode)).toEqual(order.map((frame) => codes[frame - 1]));
  }
}
