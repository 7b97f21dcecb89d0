import { existsSync } from "node:fs";
import { iou } from "../shared/box.ts";
import { expect } from "./harness/test.ts";
import { fishTest as test, LONG } from "./learning-job.ts";

test("says what is missing, and a stopped learning leaves no model", async ({ job }) => {
  const { user } = job;
  await expect(job.suggested).toHaveText(["1", "43", "85", "126", "168"]);
  await user.button("Learn").click();
  await user.seesNotice("No frame is marked complete");
  await user.button("Dismiss").click();

  await job.label(1);
  await user.seesFrame(43);
  await user.button("Learn").click();
  await user.button("Stop").click();
  await user.seesNotice("Learn was cancelled");
  expect(existsSync(job.modelFile)).toBe(false);
});

test("learns from one frame, and pre-fills the others", async ({ job, host }) => {
  test.skip(host !== test.info().config.projects[0]!.name, "It takes long, and is the same in either host.");
  test.setTimeout(LONG);
  const { user, truth } = job;
  await job.label(1);
  await user.page.getByLabel("Then track").uncheck();
  await user.button("Learn").click();
  await expect(user.page.getByRole("img", { name: "Loss curve" })).toBeVisible({ timeout: LONG });
  await user.seesNotice("Pre-filled 4 frames", LONG);

  const filled = (await job.exported()).filter(({ frame }) => frame > 1);
  const right = filled.filter((box) => truth.some((row) => row.frame === box.frame && iou(row, box) > 0.5));
  expect([...new Set(filled.map(({ frame }) => frame))]).toEqual([43, 85, 126, 168]);
  expect(right.length).toBeGreaterThanOrEqual(12);
  expect(filled.length - right.length).toBeLessThanOrEqual(2);

  await user.press("a");
  await expect(user.page.getByRole("combobox", { name: "Model" })).toHaveValue("fish");
});
