import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatSeqinfo } from "../shared/formats/mot/seqinfo.ts";
import { Annotator } from "./annotator.ts";
import { expect, test } from "./harness/test.ts";
import { CLIP, sceneTest } from "./small-scene.ts";

sceneTest(
  "an import is previewed, adjusted, joined by ID and undone; a film is exported",
  async ({ scene, folder }) => {
    const { user, exported } = scene;
    const { page } = user;
    writeFileSync(join(folder, "more.txt"), "141,2,402,162,120,200,1,1,1\n142,2,404,162,120,200,1,1,1\n");
    await user.choosePath(join(folder, "more.txt"), () => user.press("Control+i"));
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
      "line 1: frame 141 is past the end",
    );
    await expect(user.button("Import")).toBeDisabled();

    await page.getByRole("spinbutton", { name: "Frame offset" }).fill("-100");
    await page.getByRole("spinbutton", { name: "Scale" }).fill("0.5");
    await page.getByRole("radio", { name: "0, 0" }).click();
    const preview = page.getByRole("img", { name: "Preview" });
    await expect(preview).toHaveAttribute("data-frame", "41");
    await expect(preview.locator(".preview-box")).toHaveAttribute("style", /left: 62.8125%/);
    await expect(page.getByRole("group", { name: "Identities" })).toContainText("1 ID is taken");
    await page.getByRole("radio", { name: "Join by ID" }).click();
    await user.button("Import").click();
    await user.expectTracks("1:1-90", "2:1-42", "3:50-90", "4:1-5");
    expect((await exported())(2, 42)).toMatchObject({ x: 202, y: 81, width: 60, height: 100 });
    await user.press("Control+z");
    await user.button("Undo it").click();
    await user.expectTracks("1:1-90", "2:1-40", "3:50-90", "4:1-5");

    await user.press("Control+e");
    await page.getByRole("combobox", { name: "Format" }).selectOption("mp4");
    await page.getByLabel("Last frame").fill("20");
    await expect(page.getByRole("dialog").getByRole("status")).toContainText(
      /3 tracks in 20 frames.*3 tracks not checked/,
    );
    await page.getByRole("textbox", { name: "File" }).fill(join(folder, "clip-film.mp4"));
    await user.press("Enter");
    await user.seesNotice("Exported 45 boxes");
    expect(readFileSync(join(folder, "clip-film.mp4")).toString("latin1", 4, 8)).toBe("ftyp");
  },
);

test("a dataset's folder becomes a project, and goes out again in splits", async ({ launch, folder }) => {
  for (const [index, name] of ["hall", "yard"].entries()) {
    const sequence = join(folder, "set/train", name);
    mkdirSync(join(sequence, "gt"), { recursive: true });
    writeFileSync(join(sequence, "seqinfo.ini"), formatSeqinfo({ ...CLIP, name, fps: 30 }));
    writeFileSync(
      join(sequence, "gt/gt.txt"),
      [1, 2, 3].map((frame) => `${frame},${7 + index},9,9,40,80,1,1,1\n`).join(""),
    );
  }
  const app = await launch();
  const user = new Annotator(app, CLIP);
  const { page } = user;
  await expect(user.button("Open a folder…")).toBeVisible();
  if (app.electron) await user.drop(join(folder, "set"));
  else await user.choosePath(join(folder, "set"), () => user.button("Open a folder…").click());
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("2 tracks with 6 boxes in 2 videos");
  expect(existsSync(join(folder, "set.trackbench"))).toBe(false);
  await user.button("Import").click();
  await user.expectTracks("7:1-3");

  await user.settled();
  await user.press("Control+e");
  await user.button("All 2").click();
  await page.getByLabel("Split by video").check();
  await page.getByRole("radiogroup", { name: "Split of yard" }).getByRole("radio", { name: "Test" }).click();
  await page.getByLabel("Every Nth frame").fill("2");
  await user.press("Enter");
  await user.seesNotice("Exported 4 boxes");
  const out = join(folder, "set-mot");
  expect(readdirSync(out).sort()).toEqual(["seqmaps", "source-frames.csv", "test", "train"]);
  expect(readFileSync(join(out, "test/yard/gt/gt.txt"), "utf8")).toBe(
    "1,8,9,9,40,80,1,1,1\n2,8,9,9,40,80,1,1,1\n",
  );
});
