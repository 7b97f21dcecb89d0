import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Annotator } from "./annotator.ts";
import { expect, testData, testWithData } from "./harness/test.ts";
import { linkVideo, TUD } from "./tud.ts";

const TRUTH = testData("data/mot/TUD-Stadtmitte/gt.txt");

/** The ground truth as a tracker might give it: 3 is lost for a moment and returns as 30, and 4 and 5 swap. */
function withMistakes(): string {
  const rows = readFileSync(TRUTH, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number));
  const idOf = (id: number, frame: number) =>
    id === 3 && frame > 140 ? 30 : (id === 4 || id === 5) && frame >= 30 ? 9 - id : id;
  return rows
    .filter(([frame, id]) => id !== 3 || frame < 138 || frame > 140)
    .map(([frame, id, ...box]) => `${[frame, idOf(id, frame), ...box.slice(0, 4)].join()},0.9,-1,-1,-1\n`)
    .join("");
}

const test = testWithData.extend<{ user: Annotator }>({
  user: async ({ launch, folder }, use) => {
    writeFileSync(join(folder, "tracks.txt"), withMistakes());
    const user = new Annotator(await launch({ path: linkVideo(folder) }), TUD);
    await user.seesFrame(1);
    await user.importTracks(join(folder, "tracks.txt"), "A tracker's output");
    await use(user);
  },
});

test("doubts are answered by one key each, undone, listed, and stay answered", async ({ user }) => {
  const { page } = user;
  const card = page.getByRole("article", { name: "Doubt" });
  const doubts = page.getByRole("list", { name: "Doubts" });
  /** Skips to the card with these words. */
  async function find(words: RegExp) {
    await expect(async () => {
      if (!words.test((await card.allTextContents()).join())) await user.press("]");
      await expect(card).toContainText(words, { timeout: 200 });
    }).toPass({ intervals: [50], timeout: 20_000 });
  }
  const [SWAP, MERGE] = [/Swap [45] and [45] from frame 30/, /Merge 30 into 3/];

  await page.getByRole("tab", { name: /^Review/ }).click();
  await find(SWAP);
  await expect(card.locator("canvas").first(), "it shows crops").toBeVisible();
  await expect(page.locator(".play .lucide-pause"), "the moment loops").toBeVisible();
  await user.press("Enter");
  await user.seesNotice(SWAP);

  await find(MERGE);
  await user.press("u");
  await user.seesNotice("Left unchanged");
  await user.press("Control+z");
  await expect(card, "undo brings its card back").toContainText(MERGE);
  await user.press("u");
  await user.seesNotice("Left unchanged");

  await page.reload();
  await page.getByRole("tab", { name: /^Review/ }).click();
  await expect(card.or(page.getByText("No doubts"))).toBeVisible();
  await expect(card.or(doubts).filter({ hasText: /30 may continue 3|Merge 30 into 3/ })).toHaveCount(0);
  await page.getByRole("radio", { name: "Answered 2" }).click();
  await user.button("Ask again").click();
  await page.getByRole("radio", { name: "Doubts" }).click();
  await find(MERGE);
  await user.press("Enter");
  await user.seesNotice(MERGE);

  await page.getByRole("tab", { name: "Quality" }).click();
  await user.choosePath(TRUTH, () => user.button("Choose…").click());
  await expect(page.getByRole("radio", { name: "Switches 0" })).toBeVisible();
});

test("a reference shows the switches, and the look-alikes mend one", async ({ user }) => {
  const { page } = user;
  await page.getByRole("tab", { name: "Quality" }).click();
  await user.choosePath(TRUTH, () => user.button("Choose…").click());
  await expect(page.getByRole("radio", { name: "Switches 3" })).toBeVisible();
  await page.getByRole("radio", { name: "Missed 3" }).click();
  await user.button(/No box on reference 3/).click();
  await user.seesFrame(139);

  await user.button("Check a random frame").click();
  await user.press("Enter");
  await expect(page.getByText("0 of 1 frame had an error")).toBeVisible();
  await user.press("Shift+Enter");
  await expect(page.getByText(/1 of 2 frames had an error.* 9% to 91%/)).toBeVisible();

  await page.getByRole("tab", { name: /^Tracks/ }).click();
  await user.track(3).click();
  await user.press("Shift+M");
  const best = page.getByRole("list", { name: "Look-alikes" }).getByRole("article").first();
  await expect(best).toContainText("From frame 141");

  await user.button("Compare all tracks…").click();
  await page.locator(".matrix rect", { hasText: /^3 and 30:/ }).click();
  await expect(page.getByRole("group", { name: "Comparison" })).toContainText(
    "never in the picture together",
  );
  await user.button("Merge").click();
  await page.getByRole("tab", { name: "Quality" }).click();
  await expect(page.getByRole("radio", { name: "Switches 2" })).toBeVisible();
});
