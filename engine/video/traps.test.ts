import { expect, test } from "vitest";
import { hasTestData } from "../../build/testing/paths.ts";
import { describeWithData } from "../../build/testing/test-data.ts";
import { expectCodes, openIndexed } from "./testing/expect-frames.ts";
import { isUpright, videoTraps } from "./testing/frame-code.ts";

describeWithData("the trap clips", () => {
  test.for(hasTestData ? videoTraps() : [])("$file", async ({ file, path, codes, width, height }) => {
    const video = await openIndexed(path);
    const picture = await video.read(2);
    expect([picture.width, picture.height, isUpright(picture)]).toEqual([width, height, true]);
    await expectCodes(video, codes);
    if (file === "truncated.mp4") expect(video.warning).toContain("cut off: it has only frames 1 to 51");
    else expect(video.warning).toBeNull();
    expect(video.info.pixelAspect !== 1).toBe(file === "non-square-pixels.mp4");
    if (file === "ntsc.mp4") expect(video.info.fps).toBeCloseTo(29.97);
  });
});
