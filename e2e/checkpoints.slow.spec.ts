import { join } from "node:path";
import { writeSeededCheckpoint } from "../models/testing/seeded-weights.ts";
import { Annotator, readGroundTruth } from "./annotator.ts";
import { expect, testWithData as test } from "./harness/test.ts";
import { linkVideo, TUD } from "./tud.ts";

const LONG = 600_000;

const CHECKPOINTS = [
  ["fairmot-dla34", "FairMOT", "auto-track"],
  ["cstrack", "CSTrack", "auto-track"],
  ["mixformer", "MixFormer", "following"],
  ["transt", "TransT", "following"],
] as const;

for (const [reference, title, job] of CHECKPOINTS)
  test(`a dropped ${title} checkpoint serves for ${job}, and its boxes are corrected and exported`, async ({
    launch,
    folder,
    host,
  }) => {
    test.skip(host !== "electron", "A browser cannot take a dropped file.");
    const checkpoint = join(folder, "weights.pth");
    await writeSeededCheckpoint(reference, checkpoint);
    // A home of its own, so that these weights do not join the models that tests share.
    const user = new Annotator(
      await launch({ path: linkVideo(folder), home: join(folder, "own-home") }),
      TUD,
    );
    await user.seesFrame(1);
    await user.drop(checkpoint);
    await user.seesNotice(new RegExp(`${title}.* is ready, and chosen for ${job}`), LONG);

    if (job === "following") await user.draw({ x: 180, y: 95, width: 75, height: 225 });
    await user.press(job === "following" ? "Alt+t" : "a");
    await expect(user.page.getByRole("combobox", { name: "Model" }).locator(":checked")).toContainText(title);
    if (job === "following") await user.page.getByRole("radio", { name: "Frames" }).click();
    await user.page
      .getByLabel(job === "following" ? "Number of frames" : "Last frame")
      .fill(job === "following" ? "3" : "17");
    await user.press("Enter");
    await user.seesNotice(/Followed track 1 over 3 boxes|Auto-tracked [1-9]/, LONG);

    const before = readGroundTruth(await user.export(join(folder, "before"), "TUD-Stadtmitte"));
    const { id, frame, x } = before.findLast((row) => row.id === 1);
    await user.track(id).click();
    await user.goTo(frame);
    await user.press("Shift+ArrowRight");
    const after = readGroundTruth(await user.export(join(folder, "after"), "TUD-Stadtmitte"));
    expect(after.findLast((row) => row.id === id).x).toBeCloseTo(x + 1, 2);
  });
