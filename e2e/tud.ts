import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { centre } from "../shared/box.ts";
import { Annotator, readGroundTruth } from "./annotator.ts";
import { expect, testData } from "./harness/test.ts";
import type { App, LaunchOptions } from "./harness/app.ts";

export const TUD = { width: 640, height: 480, frames: 179 };

/** Through a link, so that its project is made in the test's own folder. */
export function linkVideo(folder: string, sequence = "TUD-Stadtmitte"): string {
  const path = join(folder, `${sequence}.mp4`);
  symlinkSync(testData("data/mot", sequence, "video.mp4"), path);
  return path;
}

/** The whole job: auto-track with DETR, correct, restart, export. Returns the exported sequence's folder. */
export async function annotateTud(launch: (options: Partial<LaunchOptions>) => Promise<App>, folder: string) {
  const path = linkVideo(folder);
  const first = await launch({ path });
  let user = new Annotator(first, TUD);
  await user.seesFrame(1);
  await user.button("Auto-track").click();
  await user.page.getByRole("combobox", { name: "Model" }).selectOption("detr");
  await user.button("Start").click();
  await expect(user.tracks.first()).toBeVisible({ timeout: 300_000 });
  await expect(
    user.page.getByRole("progressbar", { name: "Auto-track" }),
    "tracks show while it runs",
  ).toBeVisible();
  await user.seesNotice("Auto-tracked", 300_000);
  await expect(user.page.getByLabel("Device")).toHaveText(/CPU|GPU/);
  const tracked = readGroundTruth(await user.export(join(folder, "tracked"), "TUD-Stadtmitte"));

  // Someone by the shop window and someone in the middle, who are both in view for a while longer.
  const boxOf = (rows: typeof tracked, id: number, frame: number) =>
    rows.find((row) => row.id === id && row.frame === frame);
  const idNear = (x: number) =>
    tracked
      .filter(({ frame }) => frame === 40)
      .sort((a, b) => Math.abs(centre(a).x - x) - Math.abs(centre(b).x - x))[0].id;
  const [left, right] = [idNear(200), idNear(400)];
  await user.goTo(40);
  await user.click(centre(boxOf(tracked, left, 40)));
  await user.track(right).click({ modifiers: ["ControlOrMeta"] });
  await user.press("s");
  await user.seesNotice(`Swapped ${left} and ${right} from frame 40`);

  await user.goTo(58);
  await user.press("Escape");
  const moved = boxOf(tracked, left, 58);
  await user.drag(centre(moved), { x: centre(moved).x + 15, y: centre(moved).y });
  await user.press("i");
  await user.page.getByRole("combobox", { name: "New ID" }).fill("77");
  await user.press("Enter");
  await user.seesNotice(`Changed ${right} to 77`);
  await first.close();

  user = new Annotator(await launch({ path }), TUD);
  await user.seesFrame(58);
  await expect(user.track(77)).toHaveAttribute("aria-selected", "true");
  const sequence = await user.export(join(folder, "corrected"), "TUD-Stadtmitte");
  const corrected = readGroundTruth(sequence);
  expect(corrected).toHaveLength(tracked.length);
  expect(boxOf(corrected, left, 39).x).toBe(boxOf(tracked, left, 39).x);
  expect(boxOf(corrected, left, 40).x).toBe(boxOf(tracked, right, 40).x);
  expect(boxOf(corrected, 77, 39).x).toBe(boxOf(tracked, right, 39).x);
  expect(Math.abs(boxOf(corrected, 77, 58).x - (moved.x + 15))).toBeLessThan(1.5);

  await user.press("Control+z");
  await user.seesNotice(`Undone: Changed ${right} to 77`);
  return sequence;
}
