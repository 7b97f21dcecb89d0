import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Annotator, readGroundTruth } from "./annotator.ts";
import { expect, test, testWithData } from "./harness/test.ts";
import { annotateTud, linkVideo } from "./tud.ts";

testWithData(
  "auto-tracks a video with DETR, takes corrections, keeps them over a restart, and exports",
  async ({ launch, folder }) => {
    test.setTimeout(600_000);
    const sequence = await annotateTud(launch, folder);
    expect(readFileSync(join(sequence, "seqinfo.ini"), "utf8")).toContain("seqLength=179");
    expect(
      readGroundTruth(sequence).filter(
        ({ flag, motClass, visibility }) =>
          flag !== 1 || motClass !== 1 || !(visibility >= 0 && visibility <= 1),
      ),
    ).toEqual([]);
  },
);

test("the sample opens and is tracked with no download, as one undo step that asks first", async ({
  launch,
}) => {
  const user = new Annotator(await launch({ env: { HF_ENDPOINT: "http://127.0.0.1:1" } }), {
    width: 960,
    height: 540,
    frames: 300,
  });
  await user.button(/Try the sample/).click();
  await user.seesNotice("Auto-tracked", 90_000);
  const found = await user.tracks.count();
  expect(found).toBeGreaterThanOrEqual(5);

  await user.press("Control+z");
  await user.button("Undo it").click();
  await expect(user.page.getByText("No tracks yet")).toBeVisible();
  await user.press("Control+Shift+z");
  await expect(user.tracks).toHaveCount(found);

  await user.run("Close the project");
  await user.page
    .getByRole("region", { name: "Recent projects" })
    .getByRole("button", { name: /sample/ })
    .click();
  await expect(user.tracks).toHaveCount(found);
});

testWithData(
  "a run on chosen frames can be edited while it goes, and stopping keeps what is done",
  async ({ launch, folder }) => {
    test.setTimeout(600_000);
    const user = new Annotator(await launch({ path: linkVideo(folder, "MOT17-13") }), {
      width: 960,
      height: 540,
      frames: 750,
    });
    await user.seesFrame(1);
    await user.press("a");
    await user.page.getByRole("combobox", { name: "Model" }).selectOption("detr");
    await user.page.getByLabel("Add a class").selectOption("car");
    await user.page.getByLabel("First frame").fill("101");
    await user.press("Enter");
    await user.tracks.first().click({ timeout: 300_000 });
    await user.press("i");
    await user.page.getByRole("combobox", { name: "New ID" }).fill("500");
    await user.press("Enter");
    await user.seesNotice("to 500");
    await user.button("Stop").click();
    await user.seesNotice(/Auto-tracked \d+ tracks in frames 101–\d+/);

    const rows = readGroundTruth(await user.export(join(folder, "out"), "MOT17-13"));
    expect(Math.min(...rows.map(({ frame }) => frame))).toBe(101);
    expect(Math.max(...rows.map(({ frame }) => frame))).toBeLessThan(750);
    expect(rows.map(({ id }) => id)).toContain(500);
    expect(new Set(rows.map(({ motClass }) => motClass))).toEqual(new Set([1, 3]));
  },
);
