import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { centre, iou } from "../shared/box.ts";
import { Annotator, readGroundTruth } from "./annotator.ts";
import { expect, testData, testWithData as test } from "./harness/test.ts";

const LONG = 300_000;

test("draws, follows, corrects, re-tracks and undoes; a click gives a tight box", async ({
  launch,
  folder,
}) => {
  test.setTimeout(600_000);
  const path = join(folder, "bag.mp4");
  symlinkSync(testData("data/sot/bag/video.mp4"), path);
  const lines = readFileSync(testData("data/sot/bag/groundtruth.txt"), "utf8").trim().split("\n");
  const truthIn = (frame: number) => {
    const [x, y, width, height] = lines[frame - 1].split(",").map(Number);
    return { x, y, width, height };
  };
  const user = new Annotator(await launch({ path }), { width: 480, height: 360, frames: 196 });
  let exports = 0;
  const exported = async () => readGroundTruth(await user.export(join(folder, `export-${++exports}`), "bag"));

  await user.seesFrame(1);
  await user.goTo(30);
  await user.draw(truthIn(30));
  await user.press("Alt+t");
  await user.page.getByRole("radio", { name: "Both" }).click();
  await user.page.getByRole("radio", { name: "Frames" }).click();
  await user.page.getByLabel("Number of frames").fill("8");
  await user.button("Follow").click();
  await user.seesNotice("Followed track 1 over 16 boxes", LONG);
  await user.expectTracks("1:22-38");
  const followed = await exported();
  expect(Math.min(...followed.map((row) => iou(row, truthIn(row.frame))))).toBeGreaterThan(0.45);

  await user.goTo(36);
  const grip = centre(followed.find(({ frame }) => frame === 36));
  await user.drag(grip, { x: grip.x + 10, y: grip.y });
  const corrected = await exported();
  await user.press("g");
  await user.seesNotice("Re-tracked track 1 over 7 boxes", LONG);
  const retracked = await exported();
  expect(
    retracked.filter((row, index) => iou(row, corrected[index]) < 0.9999).map(({ frame }) => frame),
  ).toEqual([31, 32, 33, 34, 35, 37, 38]);

  await user.press("Control+z");
  await user.seesNotice("Undone: Re-tracked");
  expect(await exported()).toEqual(corrected);

  // Boxes stream in, and Esc keeps those that have come.
  await user.goTo(38);
  await user.press("t");
  await expect(user.track(1)).toHaveAccessibleName(/frames 22 to (4\d|5\d)/, { timeout: LONG });
  await user.press("Escape");
  await user.seesNotice("Followed track 1");
  expect((await exported()).at(-1).frame).toBeLessThan(196);

  await user.goTo(1);
  await user.press("w");
  await user.click(centre(truthIn(1)));
  await expect(user.track(2)).toBeVisible({ timeout: LONG });
  // The true box encloses a tilted rectangle, so an exact one overlaps it by about 0.68.
  expect(iou((await exported())[0], truthIn(1))).toBeGreaterThan(0.6);
});
