import { readFileSync } from "node:fs";
import { expect } from "./harness/test.ts";
import { fishTest as test, LONG } from "./learning-job.ts";

const FRAMES = [1, 43, 85, 126, 168];

test("the zebrafish, from five drawn frames to four tracks", async ({ job }, testInfo) => {
  const { user } = job;
  const shot = (name: string) => user.page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  await shot("start");
  for (const frame of FRAMES) await job.label(frame);
  const drawn = await job.exported();
  const labelled = async () => (await job.exported()).filter(({ frame }) => FRAMES.includes(frame));

  await user.button("Learn").click();
  const score = user.page.getByRole("status", { name: "Score on a frame left out" });
  await expect(score).toContainText("On frame 85", { timeout: LONG });
  await shot("learning");
  await user.seesNotice("Learned fish from 20 boxes in 5 frames", LONG);
  await user.seesNotice("Auto-tracked", LONG);
  await shot("tracked");
  expect(await labelled()).toEqual(drawn);

  await user.button("Join them").click();
  await expect(user.button("Join them")).toBeHidden();
  const { DetA, HOTA, IDF1 } = await job.scores();
  await shot("joined");
  console.log({ DetA, HOTA, IDF1 });
  expect(new Set((await job.exported()).map(({ id }) => id)).size).toBe(4);
  expect(DetA).toBeGreaterThan(0.75);
  // Fish drawn as new objects teach no identities, so two that lie on each other may swap.
  expect(IDF1).toBeGreaterThan(0.65);

  const next = (await job.suggested.allTextContents()).map(Number);
  expect(next.filter((frame) => !FRAMES.includes(frame))).toHaveLength(5);
  const model = readFileSync(job.modelFile);
  await user.button("Learn").click();
  await user.button("Stop").click();
  await user.seesNotice("Learn was cancelled");
  expect(readFileSync(job.modelFile).equals(model)).toBe(true);
});
