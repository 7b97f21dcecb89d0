import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { killAll } from "../build/testing/processes.ts";
import { Annotator } from "./annotator.ts";
import { expect, test, testData } from "./harness/test.ts";
import { CLIP, sceneTest, START } from "./small-scene.ts";

const SPLIT = ["1:1-29", ...START.slice(1), "5:30-90"];

async function split(user: Annotator) {
  await user.goTo(30);
  await user.track(1).click();
  await user.press("x");
}

sceneTest(
  "a dead decoder is replaced, and a crash loses no edit that was shown, and no undo",
  async ({ scene: { app, user, path }, launch }) => {
    await split(user);
    await user.seesNotice("Split 1");
    killAll((await app.processIds()).workers);
    await user.goTo(70);
    await app.kill();

    const again = new Annotator(await launch({ path }), CLIP);
    await again.expectTracks(...SPLIT);
    await again.press("Control+z");
    await again.expectTracks(...START);
  },
);

sceneTest(
  "a save that fails shows at once, and the work goes on in a copy elsewhere",
  async ({ scene: { user }, folder }) => {
    rmSync(join(folder, "clip.trackbench"));
    await split(user);
    await expect(user.page.getByRole("alert")).toContainText(
      /Could not save to .*clip.trackbench.*moved or deleted/,
    );
    await expect(user.page.getByLabel("Save state")).toHaveText("Not saved");
    await user.expectTracks(...START);

    mkdirSync(join(folder, "elsewhere"));
    await user.choosePath(join(folder, "elsewhere", "copy.trackbench"), () =>
      user.button("Save a copy elsewhere…").click(),
    );
    await user.seesNotice("Now working in");
    await split(user);
    await user.expectTracks(...SPLIT);
  },
);

sceneTest(
  "a damaged project offers its backup, and a read-only one says so as it opens",
  async ({ scene: { app }, launch, folder }) => {
    await app.close();
    const path = join(folder, "clip.trackbench");
    truncateSync(path, 6000);
    const user = new Annotator(await launch(), CLIP);
    const open = () => user.choosePath(path, () => user.button("Open a file…").click());
    await open();
    await expect(user.page.getByRole("dialog")).toContainText(/clip.trackbench is damaged.*backup from/);
    await user.button("Restore the backup").click();
    await user.expectTracks(...START);

    await user.run("Close the project");
    chmodSync(path, 0o444);
    await open();
    await expect(user.page.getByRole("alert")).toContainText("Could not save to");
    await expect(user.button("Save a copy elsewhere…")).toBeVisible();
    await user.expectTracks(...START);
  },
);

sceneTest(
  "a moved video is asked for, and another is refused",
  async ({ scene: { app, path }, launch, folder }) => {
    await app.close();
    renameSync(path, join(folder, "moved.mp4"));
    const user = new Annotator(await launch({ path: join(folder, "clip.trackbench") }), CLIP);
    await expect(user.page.getByRole("alert")).toContainText("is no longer at");
    await user.expectTracks(...START);

    const locate = () => user.button("Locate the video…").click();
    await user.choosePath(testData("video-traps/variable-rate.mp4"), locate);
    await user.seesNotice("is not the video that clip was annotated on");
    await user.choosePath(join(folder, "moved.mp4"), locate);
    await expect(user.page.getByText("This picture cannot be shown")).toBeHidden();
    await user.goTo(12);
  },
);

sceneTest(
  "a project with two videos reopens on the video and frames where it was left",
  async ({ scene: { app, user }, launch, folder }) => {
    await user.goTo(33);
    copyFileSync(testData("video-traps/variable-rate.mp4"), join(folder, "second.mp4"));
    await user.choosePath(join(folder, "second.mp4"), () => user.run("Add a video"));
    await expect(user.page.getByText("No tracks yet")).toBeVisible();
    await user.goTo(12);
    await app.close();

    const again = new Annotator(await launch({ path: join(folder, "clip.trackbench") }), CLIP);
    await again.seesFrame(12);
    await again.button(/^clip 320/).click();
    await again.seesFrame(33);
    await again.expectTracks(...START);
  },
);

test("a file that is no video gets a message, and no project", async ({ launch, folder }) => {
  const user = new Annotator(await launch(), CLIP);
  for (const [name, contents, message] of [
    ["empty.mp4", "", /empty\.mp4.*empty/],
    ["notes.mp4", "These are my notes.\n".repeat(50), /notes\.mp4.*not a video/],
    ["wrong.trackbench", "These are my notes.\n".repeat(50), /is not a Trackbench project/],
  ] as const) {
    writeFileSync(join(folder, name), contents);
    await user.choosePath(join(folder, name), () => user.button("Open a file…").click());
    await user.seesNotice(message);
  }
  expect(["empty", "notes"].some((name) => existsSync(join(folder, `${name}.trackbench`)))).toBe(false);
});
