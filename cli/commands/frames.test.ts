import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { hasTestData } from "../../build/testing/paths.ts";
import { describeWithData, testData } from "../../build/testing/test-data.ts";
import { isUpright, readCode, videoTraps } from "../../engine/video/testing/frame-code.ts";
import { canMount, expectFailure, sandbox } from "../testing/sandbox.ts";

const clip = testData("video-traps/b-frames.mp4");

function readTrap(path: string) {
  const picture = PNG.sync.read(readFileSync(path));
  return { width: picture.width, height: picture.height, code: readCode(picture), red: isUpright(picture) };
}

describeWithData("frames and info", () => {
  test.each(hasTestData ? videoTraps() : [])("read $file in order and at random", async (trap) => {
    const { ok, folder, list } = sandbox();
    const { file, path: video, codes, width, height, frames } = trap;
    const all = codes.map((_, index) => index + 1);
    const scattered = [frames, ...all.slice(0, 14).map((step) => 1 + ((step * 37) % frames)), 1];
    const [info] = await Promise.all([
      ok("info", video, "--json"),
      ok("frames", video, "--out", "all"),
      ok("frames", video, "--out", "some", "--frames", scattered.join(",")),
    ]);

    expect(JSON.parse(info.stdout).videos).toEqual([
      { name: expect.any(String), width, height, frames, fps: expect.any(Number), tracks: 0, boxes: 0 },
    ]);
    expect(info.stderr !== "", info.stderr).toBe(file === "truncated.mp4");
    for (const [out, wanted] of Object.entries({ all, some: scattered })) {
      expect(list(out)).toHaveLength(new Set(wanted).size);
      expect(
        wanted.map((frame) => readTrap(join(folder, out, `${String(frame).padStart(6, "0")}.png`))),
      ).toEqual(wanted.map((frame) => ({ width, height, code: codes[frame - 1], red: true })));
    }
  });

  test("add to a folder, and replace only with --force", async () => {
    const { ok, run, write, read, list } = sandbox();
    write("out/000004.jpg", "mine");
    const args = ["frames", clip, "--out", "out", "--image", "jpg", "--frames", "7,3-4,7"];
    expectFailure(await run(...args), /000004\.jpg already exists.*--force/);
    expect([list("out"), read("out/000004.jpg")]).toEqual([["000004.jpg"], "mine"]);
    await ok(...args, "--force");
    expect(list("out")).toEqual(["000003.jpg", "000004.jpg", "000007.jpg"]);
    expectFailure(await run("frames", "out", "--out", "out", "--force"), "frames that are being read");
    expect((await ok("info", "out")).stdout).toMatch(/out +320×240 +3 /);
  });

  test("write nothing if one frame is past the end", async () => {
    const { run, list } = sandbox();
    expectFailure(
      await run("frames", clip, "--out", "out", "--frames", "1,80-999999999999"),
      /past the end.*90 frames/,
    );
    expect(list()).toEqual([]);
  });

  test.runIf(canMount)("leave nothing on a full disk", async () => {
    expectFailure(await sandbox().runWithDisk(32, "frames", clip, "--out", "disk/out"), "The disk is full");
  });
});
