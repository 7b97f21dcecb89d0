import { join } from "node:path";
import { Annotator } from "../../e2e/annotator.ts";
import type { HostName } from "../../e2e/harness/app.ts";
import { launch } from "../../e2e/harness/launch.ts";
import type { Desk, Timer } from "./features.ts";
import type { Footage } from "./footage.ts";

export async function byWindow(host: HostName, desk: Desk, footage: Footage, time: Timer) {
  const app = await launch({ host, home: desk.home });
  app.page.setDefaultTimeout(600_000);
  try {
    await doTheJob(new Annotator(app, footage.info), desk, footage, time);
  } finally {
    await app.close();
  }
}

async function doTheJob(user: Annotator, { folder, video }: Desk, footage: Footage, time: Timer) {
  const { page } = user;
  /** Watched from within the page, since the driver would look only now and then. */
  const shows = (selector: string, words = "") =>
    page.waitForFunction(
      ([selector, words]) =>
        [...document.querySelectorAll(selector)].some(({ textContent }) =>
          new RegExp(words).test(textContent),
        ),
      [selector, words],
      { polling: 20 },
    );
  const clickFor = (button: string, notice: string) => async () => {
    await user.button(button).click();
    await shows(".notices", notice);
  };
  const tab = (name: string) => page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();

  await user.button("Open a file…").waitFor();
  await time("open", async () => {
    await user.choosePath(video, () => user.press("Control+o"));
    await shows(".picture[data-frame]");
  });
  await user.goTo(footage.followed.frame);
  await user.draw(footage.followed.box);
  await time("follow", async () => {
    await user.press("t");
    await shows(".notices", "Followed");
  });
  await user.press("Control+z", "Control+z");
  await user.expectTracks();

  await user.press("a");
  await page.getByRole("combobox", { name: "Model" }).selectOption("motion");
  await time("track", clickFor("Start", "Auto-tracked"));
  await time("review", async () => {
    await tab("Review");
    await shows(".review", "^(?!.*Comparing looks).*(Leave unchanged|No doubts)");
  });
  await tab("Quality");
  await time("score", async () => {
    await user.choosePath(footage.truth, () => user.button("Choose…").click());
    await shows(".scores");
  });

  await tab("Tracks");
  await user.choosePath(footage.truth, () => user.press("Control+i"));
  await page.getByRole("radio", { name: "Replace them" }).click();
  await time("import", clickFor("Import", "Imported"));
  for (const [feature, format, out] of [
    ["export", "mot", "clip-rows"],
    ["images", "mot", "clip-images"],
    ["film", "mp4", "clip-film.mp4"],
  ] as const) {
    await user.press("Control+e");
    await page.getByRole("combobox", { name: "Format" }).selectOption(format);
    if (feature === "images") await page.getByLabel("Every frame as an image").check();
    await page.getByRole("dialog").getByRole("textbox").last().fill(join(folder, out));
    await time(feature, clickFor("Export", `Exported .*${out}`));
  }

  for (const frame of footage.learnedFrames) {
    await user.goTo(frame);
    await user.press("Shift+Y");
  }
  await user.press("Shift+A");
  await page.getByLabel("Then track").uncheck();
  await time("learn", clickFor("Learn", "Learned"));
}
