import type { Page } from "@playwright/test";
import { copyFileSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawCode, isUpright, readCode, videoTraps } from "../engine/video/testing/frame-code.ts";
import { writeVideo } from "../engine/video/writing/write-video.ts";
import { Annotator } from "./annotator.ts";
import { expect, test, testData, testWithData } from "./harness/test.ts";
import { CLIP } from "./small-scene.ts";

interface Sighting {
  frame: number;
  width: number;
  height: number;
  data: number[];
  /** The leftmost column in which the stage has drawn anything at mid-height, as a share of the picture. */
  boxLeft: number;
}

/** From now on, notes what the stage's two canvases hold each time that it is painted. */
async function watchStage(page: Page): Promise<() => Promise<Sighting[]>> {
  const seen = await page.evaluateHandle(() => {
    const picture = document.querySelector<HTMLCanvasElement>(".picture");
    const boxes = document.querySelector<HTMLCanvasElement>("[data-surface=stage] canvas");
    const small = new OffscreenCanvas(20, 24).getContext("2d", { willReadFrequently: true });
    small.imageSmoothingEnabled = false;
    const sightings = [];
    new MutationObserver(() => {
      small.drawImage(picture, 0, 0, 20, 24);
      const row = boxes.getContext("2d").getImageData(0, boxes.height / 2, boxes.width, 1).data;
      const [shown, stage] = [picture.getBoundingClientRect(), boxes.getBoundingClientRect()];
      const column = row.findIndex((value, index) => index % 4 === 3 && value > 200) >> 2;
      const data = [...small.getImageData(0, 0, 20, 24).data];
      sightings.push({
        frame: +picture.dataset.frame,
        width: 20,
        height: 24,
        data,
        boxLeft: (stage.x + column - shown.x) / shown.width,
      });
    }).observe(picture, { attributeFilter: ["data-frame"] });
    return sightings;
  });
  return () => seen.evaluate((sightings) => sightings.splice(0));
}

/** The hosts differ only in how pictures travel, so the browser gets a clip for each kind of picture. */
const BROWSER_TRAPS = ["b-frames.mp4", "hevc-10bit.mov", "vp9-odd-size.webm"];

testWithData(
  "the trap clips show the right picture on the stage, in order and at random",
  async ({ launch, folder, host }) => {
    test.setTimeout(300_000);
    const app = await launch({ size: { width: 1100, height: 660 } });
    const traps = videoTraps().filter(({ file }) => host === "electron" || BROWSER_TRAPS.includes(file));
    for (const { file, path, frames, codes, width, height } of traps)
      await test.step(file, async () => {
        const user = new Annotator(app, { width, height, frames });
        copyFileSync(path, join(folder, file));
        await expect(user.button(/Open a file|Export/)).toBeVisible();
        await user.choosePath(join(folder, file), () => user.press("Control+o"));
        await expect(user.page).toHaveTitle(`${file.split(".")[0]} – Trackbench`);
        await user.seesFrame(1);
        await expect(user.page.locator(".counter")).toContainText(`/ ${frames}`);
        await expect(user.page.getByRole("navigation")).toContainText(`${width}×${height}`);
        await expect(user.page.getByRole("note")).toHaveCount(file === "truncated.mp4" ? 1 : 0);
        const shape = await user.picture.boundingBox();
        expect(
          Math.abs(shape.width / shape.height - width / height) > 0.05,
          "only the view is stretched",
        ).toBe(file === "non-square-pixels.mp4");

        const sightings = await watchStage(user.page);
        // Playing shows every frame, as long as the rate is below the display's.
        await user.press("Space");
        await user.seesFrame(frames);
        for (const step of [37, 5, 23, 1]) await user.goTo(((step * 7) % frames) + 1);
        await user.goTo(1);
        const seen = await sightings();
        expect(new Set(seen.map(({ frame }) => frame)).size).toBe(frames);
        expect(seen.map((picture) => [readCode(picture), isUpright(picture)])).toEqual(
          seen.map(({ frame }) => [codes[frame - 1], true]),
        );
      });
  },
);

test("stepping through 4K in either direction, boxes never run ahead of the picture", async ({
  launch,
  folder,
}) => {
  const video = { width: 3840, height: 2160, frames: 24 };
  const path = join(folder, "large.mp4");
  const pictures = function* () {
    for (let frame = 1; frame <= video.frames; frame++) {
      const data = new Uint8Array(4 * video.width * video.height);
      // One line of a code picture, repeated, since a whole one of this size is slow to draw.
      const line = drawCode(frame, { width: video.width, height: 1 }).data;
      for (let y = 0; y < video.height; y++) data.set(line, y * line.length);
      yield { ...video, data };
    }
  };
  await writeVideo(path, pictures(), {
    codec: "libx264",
    output: "yuv420p",
    fps: 30,
    options: { preset: "ultrafast", g: 12 },
  });
  writeFileSync(
    join(folder, "gt.txt"),
    Array.from(
      { length: video.frames },
      (_, index) => `${index + 1},1,${(index + 1) * 120},700,300,800,1,1,1\n`,
    ).join(""),
  );
  const user = new Annotator(await launch({ path }), video);
  await user.seesFrame(1);
  await user.importTracks(join(folder, "gt.txt"));

  const sightings = await watchStage(user.page);
  for (const [key, end] of [
    ["f", video.frames],
    ["d", 1],
  ] as const) {
    for (let step = 1; step < video.frames; step++) await user.page.keyboard.down(key);
    await user.page.keyboard.up(key);
    await user.seesFrame(end);
  }
  const seen = await sightings();
  expect(seen.length).toBeGreaterThanOrEqual(2);
  expect(seen.map(({ boxLeft }) => Math.round((boxLeft * video.width) / 120))).toEqual(seen.map(readCode));
});

test("a video of 30,000 frames opens without extracting any", async ({ launch, folder, home }) => {
  const path = join(folder, "long.mp4");
  const codes = Array.from({ length: 1000 }, (_, code) => drawCode(code, { width: 80, height: 48 }));
  const pictures = Array.from({ length: 30_000 }, (_, index) => codes[(index + 1) % 1000]);
  await writeVideo(path, pictures, {
    codec: "libx264",
    output: "yuv420p",
    fps: 30,
    options: { preset: "ultrafast" },
  });
  const user = new Annotator(await launch({ path }), CLIP);
  await user.seesFrame(1);
  const sightings = await watchStage(user.page);
  await user.goTo(29_876);
  expect(readCode((await sightings()).at(-1))).toBe(876);
  const cache = readdirSync(join(home, "cache"), { recursive: true }).map(
    (name) => statSync(join(home, "cache", `${name}`)).size,
  );
  expect(
    cache.reduce((sum, size) => sum + size) + statSync(join(folder, "long.trackbench")).size,
  ).toBeLessThan(2e6);
});

testWithData("a MOT sequence folder opens, and takes its ground truth", async ({ launch, folder }) => {
  const sequence = testData("data/mot-folder/MOT17-04-FRCNN");
  symlinkSync(sequence, join(folder, "MOT17-04-FRCNN"));
  const app = await launch();
  const user = new Annotator(app, CLIP);
  await expect(user.button("Open a folder…")).toBeVisible();
  if (app.electron) await user.drop(join(folder, "MOT17-04-FRCNN"));
  else await user.choosePath(join(folder, "MOT17-04-FRCNN"), () => user.button("Open a folder…").click());
  if (app.electron) await user.button("Import").click();
  else {
    await user.seesFrame(1);
    await user.importTracks(join(sequence, "gt/gt.txt"));
  }
  await user.settled();
  await user.press("End");
  await user.seesFrame(8);
  await expect(user.page.getByRole("region", { name: "Labels" })).toContainText("person");
});
