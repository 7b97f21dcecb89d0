import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Annotator } from "../../e2e/annotator.ts";
import { ffmpeg } from "../hour-video.ts";
import { spread, timed } from "../timing.ts";
import type { Bench, Case } from "./cases.ts";
import { measureReview } from "./measure-review.ts";
import { dragTimes, holdKey, megabytes, play, scriptTimes, timeAction } from "./probes.ts";

type Report = (row: string, figure: string) => void;

const STEPS = 150;
const LONG = 600_000;
/** As long as a person takes to look before the next action. */
const pause = () => setTimeout(700);

/** From the start screen to the first painted picture. */
export async function open({ user, path }: Bench): Promise<number> {
  let start = 0;
  await user.choosePath(path, async () => {
    start = await user.page.evaluate(() => ((window.probe.paints.length = 0), performance.now()));
    await user.press("Control+o");
  });
  return user.page.evaluate((since) => window.probe.paintOf(() => true, since), start);
}

/** Selects two tracks that are in this frame. */
export async function selectTwo(user: Annotator) {
  await user.page.getByLabel("Filter").selectOption("In this frame");
  await user.tracks.nth(0).click();
  await user.tracks.nth(1).click({ modifiers: ["ControlOrMeta"] });
  await user.page.getByLabel("Filter").selectOption("All tracks");
}

/** Times swap, split and merge, and the undoing of each. The tracks end as they began. */
export async function editTimes(user: Annotator, rounds: number) {
  const times = { Swap: [], Merge: [], Split: [], Undo: [] } as Record<string, number[]>;
  for (let round = 0; round < rounds; round++) {
    await selectTwo(user);
    await pause();
    for (const [name, key] of [
      ["Swap", "s"],
      ["Merge", "m"],
      ["Split", "x"],
    ]) {
      times[name].push(await timeAction(user.page, { key }));
      times.Undo.push(await timeAction(user.page, { key: "z", ctrlKey: true }));
    }
  }
  return times;
}

async function measureSteps({ user }: Bench, { frame }: Case, report: Report, suffix = "") {
  await user.goTo(frame);
  await pause();
  report(`Step forward, key held${suffix}`, spread(await holdKey(user.page, 1, STEPS)));
  await user.goTo(frame + 2 * STEPS);
  await pause();
  report(`Step backward, key held${suffix}`, spread(await holdKey(user.page, -1, STEPS)));
}

async function measureJumps({ user, path }: Bench, { info }: Case, report: Report) {
  const [ours, theirs] = [[], []] as number[][];
  for (let jump = 1; jump <= 15; jump++) {
    const frame = 1 + Math.floor(((jump * 0.618034) % 1) * info.frames);
    ours.push(await timeAction(user.page, { goTo: frame }));
    // Until the decoder has finished reading around the frame, and the machine is idle for FFmpeg too.
    await setTimeout(1500);
    theirs.push(
      await timed(() =>
        ffmpeg("-ss", `${(frame - 1) / info.fps}`, "-i", path, "-frames:v", "1", "-f", "null", "-"),
      ),
    );
  }
  report("Jump to a random frame", spread(ours));
  report("The same jump with `ffmpeg -ss`", spread(theirs));
}

async function measureEditing(bench: Bench, subject: Case, report: Report) {
  const { user } = bench;
  const { page } = user;
  await user.goTo(subject.frame);
  for (const [name, times] of Object.entries(await editTimes(user, 7)))
    report(`${name}, saved and shown`, spread(times));

  // Zooming to the selection puts its box in the middle of the stage, and zooming out again leaves it there.
  await user.press("z", ...Array<string>(4).fill("-"));
  await pause();
  const stage = await page.getByRole("application", { name: "Stage" }).boundingBox();
  report(
    "Drag a box, script a frame",
    spread(await dragTimes(page, { x: stage.x + stage.width / 2, y: stage.y + stage.height / 2 })),
  );
  await user.press("0");

  const lanes = await page.getByRole("application", { name: "Timeline" }).boundingBox();
  await page.mouse.move(lanes.x + lanes.width / 2, lanes.y + 10);
  report(
    "Zoom the timeline, script a frame",
    spread(await scriptTimes(page, 45, (index) => page.mouse.wheel(0, index < 20 ? 100 : -100))),
  );
  report(
    "Pan the timeline, script a frame",
    spread(await scriptTimes(page, 40, (index) => page.mouse.wheel(index < 20 ? 20 : -20, 0))),
  );
}

async function measureDuringJob(bench: Bench, subject: Case, report: Report) {
  const { user } = bench;
  await user.press("Escape", "a");
  await user.page.getByRole("combobox", { name: "Model" }).selectOption("detr");
  await user.page.getByRole("radio", { name: "Best" }).click();
  await user.button("Start").click();
  await user.page.getByText(/frames\/s/).waitFor({ timeout: LONG });
  await measureSteps(bench, subject, report, ", while DETR tracks");
  await user.goTo(subject.frame);
  report("Edits and undo, while DETR tracks", spread(Object.values(await editTimes(user, 3)).flat()));
  report("Memory while DETR tracks, MB", (await megabytes(bench.app)).toFixed(0));
  await user.button("Stop").click();
  await user.seesNotice("Auto-tracked", LONG);
}

export async function importTracks(bench: Bench, subject: Case): Promise<number> {
  const path = await subject.tracks();
  return timed(() => bench.user.importTracks(path, "A tracker's output", LONG));
}

export async function measureCase(bench: Bench, subject: Case, report: Report): Promise<void> {
  const { user, folder } = bench;
  report("First open, to the first frame", (await open(bench)).toFixed(0));
  if (subject.tracks) {
    report("Import", (await importTracks(bench, subject)).toFixed(0));
    report("Export", (await timed(() => user.export(join(folder, "out"), "", LONG))).toFixed(0));
  }
  await user.goTo(subject.frame);
  const opens = [];
  for (let round = 0; round < 5; round++) {
    await user.run("Close the project");
    await user.button("Open a file…").waitFor();
    opens.push(await open(bench));
  }
  report("Open again, to the first frame", spread(opens));
  await setTimeout(4000);

  await measureSteps(bench, subject, report);
  await user.goTo(subject.frame);
  await pause();
  const gaps = await play(user.page, 10);
  report("Play, pictures a second", ((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)).toFixed(1));
  report("Play, from one picture to the next", spread(gaps));
  await measureJumps(bench, subject, report);
  if (subject.tracks) await measureEditing(bench, subject, report);
  if (subject.tracks) await measureReview(bench, report);
  report("Memory, MB", (await megabytes(bench.app)).toFixed(0));
  if (subject.tracks) await measureDuringJob(bench, subject, report);
}
