import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Annotator } from "./annotator.ts";
import { expect, testData, testWithData as test } from "./harness/test.ts";
import { CLIP } from "./small-scene.ts";

test("the page writes beside its video, and nowhere that the user did not choose", async ({
  launch,
  folder,
}) => {
  const videos = join(folder, "videos");
  mkdirSync(videos);
  copyFileSync(testData("video-traps/b-frames.mp4"), join(videos, "clip.mp4"));
  const app = await launch({ path: join(videos, "clip.mp4"), served: [] });
  await app.electron?.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 1, checkboxChecked: false });
  });
  const user = new Annotator(app, CLIP);
  await user.seesFrame(1);
  await user.draw({ x: 20, y: 20, width: 50, height: 50 });
  expect(existsSync(await user.export(join(videos, "clip-mot"), "clip"))).toBe(true);

  await user.press("Control+e");
  await user.page.getByRole("textbox", { name: "Folder" }).fill(join(folder, "elsewhere"));
  await user.press("Enter");
  await user.seesNotice(app.electron ? "You did not allow" : "outside the served folder");
  expect(existsSync(join(folder, "elsewhere"))).toBe(false);

  if (app.electron) {
    await user.choosePath(join(folder, "copy.trackbench"), () => user.run("Save a copy elsewhere"));
    await user.seesNotice("Saved a copy");
    copyFileSync(testData("video-traps/ntsc.mp4"), join(folder, "dropped.mp4"));
    await user.drop(join(folder, "dropped.mp4"));
    await user.seesNotice("dropped is in the project");
  } else {
    await user.press("Control+o");
    await expect(user.button("clip.mp4")).toBeVisible();
    await expect(user.button("Parent folder")).toBeDisabled();
    await user.page.getByLabel("Path").fill(`${folder}/`);
    await expect(user.page.getByRole("dialog")).toContainText("outside the served folder");
    await expect(user.button("clip.mp4")).toBeHidden();
  }
});
