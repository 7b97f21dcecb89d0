import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { hasTestData } from "../../build/testing/paths.ts";
import { describeWithData } from "../../build/testing/test-data.ts";
import { openVideo } from "./open-video.ts";
import { isUpright, readCode, videoTraps } from "./testing/frame-code.ts";

describeWithData("the trap clips", () => {
  test.for(hasTestData ? videoTraps() : [])("$file", async ({ file, path, codes, width, height, frames }) => {
    const video = await openVideo(path);
    onTestFinished(video.close);
    expect(readCode(await video.read(1))).toBe(codes[0]);
    await video.indexed;
    expect(video.info).toMatchObject({ width, height, frames });
    if (file === "truncated.mp4") expect(video.warning).toContain("cut off: it has only frames 1 to 51");
    else expect(video.warning).toBeNull();

    const forward = codes.map((_, at) => at + 1);
    const [shuffled] = fc.sample(fc.shuffledSubarray(forward, { minLength: frames }), {
      seed: 1,
      numRuns: 1,
    });
    for (const order of [forward, forward.toReversed(), shuffled!]) {
      const pictures = await Promise.all(order.map((frame) => video.read(frame)));
      expect(pictures.map(readCode)).toEqual(order.map((frame) => codes[frame - 1]));
      expect(pictures.every((picture) => isUpright(picture) && picture.width === width)).toBe(true);
    }
  });
});
