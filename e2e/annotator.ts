import { expect as baseExpect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Box, Point, Size } from "../shared/box.ts";
import { HEADER_WIDTH, LANE_HEIGHT, RIGHT_MARGIN, RULER_HEIGHT } from "../renderer/timeline/measures.ts";
import type { App } from "./harness/app.ts";

// Set here too, for benchmarks, which run without the test configuration.
const expect = baseExpect.configure({ timeout: 15_000 });

/** Works the window as a person does: by the mouse, the keys and what is on screen. */
export class Annotator {
  readonly page: Page;

  constructor(
    private readonly app: App,
    private readonly video: Size & { frames: number },
  ) {
    this.page = app.page;
  }

  get picture() {
    return this.page.getByRole("img", { name: "Video frame" });
  }

  get tracks() {
    return this.page.getByRole("listbox", { name: "Tracks" }).getByRole("option");
  }

  button(name: string | RegExp) {
    // The last is the one in a dialog, where the window has its like.
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  track(id: number) {
    return this.page.getByRole("option", { name: new RegExp(`^Track ${id},`) });
  }

  /** Each listed track as "ID:first-last". */
  async expectTracks(...expected: string[]) {
    const listed = () =>
      this.tracks.evaluateAll((rows) =>
        rows.map((row) => row.ariaLabel!.replace(/^Track (\d+),.* (\d+) to (\d+)$/, "$1:$2-$3")),
      );
    await expect.poll(listed).toEqual(expected);
  }

  async seesFrame(frame: number) {
    await expect(this.picture).toHaveAttribute("data-frame", `${frame}`);
  }

  async seesNotice(text: string | RegExp, timeout?: number) {
    await expect(this.page.locator(".notices")).toContainText(text, { timeout });
  }

  async settled() {
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
    await expect(this.page.getByLabel("Save state")).toHaveText("Saved");
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async goTo(frame: number) {
    await this.settled();
    await this.page.getByLabel("Frame", { exact: true }).fill(`${frame}`);
    await this.press("Enter");
    await this.seesFrame(frame);
  }

  /** Runs a command through the palette. */
  async run(title: string) {
    await this.press("Control+k");
    await this.page.getByRole("combobox", { name: "Find a command" }).fill(title);
    await this.page.getByRole("option", { name: new RegExp(`^${title}`) }).click();
  }

  /** Answers the file dialog that `trigger` opens: the system's in Electron, the page's in a browser. */
  async choosePath(path: string, trigger: () => Promise<unknown>) {
    if (this.app.electron) await this.app.answerNextPathDialog(path);
    await trigger();
    if (this.app.electron) return;
    await this.page.getByLabel("Path").fill(path);
    await this.press("Enter");
  }

  /** Drops a file on the desktop app's window. */
  async drop(path: string) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    await session.detach();
  }

  async onStage({ x, y }: Point): Promise<Point> {
    const shown = (await this.picture.boundingBox())!;
    return {
      x: shown.x + (x * shown.width) / this.video.width,
      y: shown.y + (y * shown.height) / this.video.height,
    };
  }

  /** The middle of a frame in a lane, or with lane −1 in the ruler, while the timeline shows the whole video. */
  async onTimeline(frame: number, lane: number): Promise<Point> {
    const { x, y, width } = (await this.page.getByRole("application", { name: "Timeline" }).boundingBox())!;
    const across = ((frame - 0.5) / this.video.frames) * (width - HEADER_WIDTH - RIGHT_MARGIN);
    return { x: x + HEADER_WIDTH + across, y: y + RULER_HEIGHT + (lane + 0.5) * LANE_HEIGHT };
  }

  async click(point: Point, holding?: string) {
    const { x, y } = await this.onStage(point);
    await this.holding(holding, () => this.page.mouse.click(x, y));
  }

  /** Between two points of the page. */
  async dragOnPage(from: Point, to: Point, holding?: string) {
    await this.holding(holding, async () => {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 5 });
      await this.page.mouse.up();
    });
  }

  async drag(from: Point, to: Point, holding?: string) {
    await this.dragOnPage(await this.onStage(from), await this.onStage(to), holding);
    await this.settled();
  }

  async draw({ x, y, width, height }: Box) {
    await this.press("n");
    await this.drag({ x, y }, { x: x + width, y: y + height });
  }

  async importTracks(
    path: string,
    kind: "Ground truth" | "A tracker's output" = "Ground truth",
    timeout?: number,
  ) {
    await this.choosePath(path, () => this.press("Control+i"));
    await this.page.getByRole("radio", { name: kind }).click();
    await this.button("Import").click();
    await this.seesNotice("Imported", timeout);
    await this.settled();
  }

  /** Exports ground truth into a new folder, and returns the video's sequence folder there. */
  async export(folder: string, video: string, timeout?: number): Promise<string> {
    await this.settled();
    await this.press("Control+e");
    await this.page.getByRole("textbox", { name: "Folder" }).fill(folder);
    await this.press("Enter");
    await this.seesNotice(new RegExp(`Exported .*${basename(folder)}`), timeout);
    return join(folder, video);
  }

  private async holding(key: string | undefined, action: () => Promise<void>) {
    if (key) await this.page.keyboard.down(key);
    await action();
    if (key) await this.page.keyboard.up(key);
  }
}

/** A sequence's ground truth, with boxes 0-based as on the stage. */
export function readGroundTruth(sequence: string) {
  const lines = readFileSync(join(sequence, "gt/gt.txt"), "utf8").split("\n").slice(0, -1);
  return lines.map((line) => {
    const [frame, id, x, y, width, height, flag, motClass, visibility] = line.split(",").map(Number);
    return { frame, id, x: x - 1, y: y - 1, width, height, flag, motClass, visibility };
  });
}
