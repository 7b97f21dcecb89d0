import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist } from "../build/repository.js";
import { testData } from "../build/testing/paths.ts";
import { readMotFile } from "../engine/annotation-files/read-mot-file.ts";
import { modelStore } from "../engine/model-store.ts";
import { openVideo } from "../engine/video/open-video.ts";
import { openDetector } from "../models/open-detector.ts";
import { iou } from "../shared/box.ts";
import type { Detection } from "../shared/detection.ts";
import type { Row } from "../shared/formats/row.ts";
import { ARCHITECTURES, USUAL_ARCHITECTURE, type Architecture } from "../shared/learning/architectures.ts";
import { scoreDetections } from "../shared/learning/score-detections.ts";
import { spreadOver } from "../shared/spread-over.ts";
import { benchmarkOf, videoOf } from "../shared/linking/testing/sequences.ts";
import { evaluate } from "../shared/metrics/evaluate.ts";
import { timed } from "./timing.ts";

/** Adds the other design, and a second round of each kind. */
const FULL = Boolean(process.env.BENCH_FULL);
const CLIPS = process.env.BENCH_CLIPS?.split(",") ?? ["zebrafish-larvae-01", "PETS09-S2L1"];
/** The detector alone is scored on this many frames, and timed against DETR on this many. */
const [SCORED_FRAMES, TIMED_FRAMES] = [FULL ? 200 : 80, 42];
const MODEL = "benchmark";

const trackbench = (...words: string[]) =>
  execFileSync(process.execPath, [join(dist, "cli/main.js"), ...words], {
    stdio: "pipe",
    encoding: "utf8",
  }).trim();
const seconds = async (...words: string[]) => ((await timed(() => trackbench(...words))) / 1000).toFixed(1);
const points = (share: number) => (100 * share).toFixed(1);

/** A detection of an object that the ground truth does not score is neither right nor false. */
function ap50(truth: Row[], found: Map<number, Omit<Detection, "label">[]>): string {
  const frames = [...found].map(([frame, boxes]) => {
    const rows = truth.filter((row) => row.frame === frame).map((row) => ({ ...row, label: "" }));
    const counts = (box: Detection) => {
      const matches = rows.filter((row) => iou(row, box) >= 0.5);
      return matches.length === 0 || matches.some(({ ignore }) => !ignore);
    };
    const detections = boxes.map((box) => ({ ...box, label: "" })).filter(counts);
    return { truth: rows.filter(({ ignore }) => !ignore), detections };
  });
  return points(scoreDetections(frames).ap50);
}

/** Prints a row for each round, and returns how the race against DETR went. */
async function benchClip(name: string, scratch: string): Promise<string> {
  const folder = testData("data/mot", name);
  const [path, project] = [videoOf(folder), join(scratch, `${name}.trackbench`)];
  const { rows: truth } = await readMotFile(join(folder, "gt.txt"));
  const video = await openVideo(path);
  await video.indexed;
  const all = Array.from({ length: video.info.frames }, (_, index) => index + 1);
  trackbench("import", join(folder, "gt.txt"), "--project", project, "--video", path);
  const out = ["--out", join(scratch, "tracks.txt"), "--force", "--device", "cpu"];

  async function detected(frames: number[]) {
    const { model } = await (await modelStore()).resolve(MODEL);
    const placement = {
      device: "cpu",
      preset: "balanced",
      cacheFolder: scratch,
      onNote: console.log,
    } as const;
    const detector = await openDetector({ model, video, ...placement });
    const found = new Map<number, Detection[]>();
    for (const frame of frames) found.set(frame, await detector.detect(frame));
    await detector.close();
    return found;
  }

  /** Learns from `frames`, tracks the video, and scores every frame but the `unscored`. */
  async function round(
    title: string,
    design: Architecture,
    frames: number[],
    unscored = frames,
    ...more: string[]
  ) {
    const learning = await seconds(
      "learn",
      project,
      "--name",
      MODEL,
      "--frames",
      frames.join(),
      "--arch",
      design,
    );
    const tracking = await seconds("track", path, "--model", MODEL, ...out, ...more);
    const others = all.filter((frame) => !unscored.includes(frame));
    const scored = (rows: Row[]) => rows.filter(({ frame }) => !unscored.includes(frame));
    const tracks = scored((await readMotFile(out[1]!)).rows);
    const { HOTA, IDF1 } = evaluate(scored(truth), tracks, benchmarkOf(folder));
    const inTracks = (frame: number) =>
      tracks.filter((row) => row.frame === frame).map((row) => ({ ...row, score: row.score! }));
    const aps = [
      await detected(spreadOver(others, SCORED_FRAMES)),
      new Map(others.map((frame) => [frame, inTracks(frame)])),
    ];
    const cells = [
      name,
      title,
      design,
      learning,
      tracking,
      ...aps.map((found) => ap50(truth, found)),
      points(HOTA),
      points(IDF1),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }

  const [first, tracked] = [spreadOver(all, 5), join(scratch, `${name}-tracked.trackbench`)];
  await round("5 even", USUAL_ARCHITECTURE, first, first, ...(FULL ? ["--project", tracked] : []));
  const race = (model: string) =>
    seconds("track", path, "--model", model, "--frames", `1-${TIMED_FRAMES}`, ...out);
  const raced = `${name}, ${TIMED_FRAMES} frames: ${await race(MODEL)} s, and ${await race("detr")} s with DETR.`;
  if (FULL) {
    const suggested = trackbench("learn", tracked, "--suggest", "--frames", first.join())
      .split(",")
      .map(Number);
    const between = spreadOver(all, 11)
      .filter((_, index) => index % 2 === 1)
      .with(2, spreadOver(all, 21)[11]!);
    const unscored = [...first, ...suggested, ...between];
    await round(`5 more, even (${between.join(" ")})`, USUAL_ARCHITECTURE, [...first, ...between], unscored);
    await round(
      `5 more, suggested (${suggested.join(" ")})`,
      USUAL_ARCHITECTURE,
      [...first, ...suggested],
      unscored,
    );
    for (const design of ARCHITECTURES)
      if (design !== USUAL_ARCHITECTURE) await round("5 even", design, first);
  }
  await video.close();
  return raced;
}

/** Whole commands: learning from five frames of ground truth, and tracking with the result. */
export default async function benchLearning(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  try {
    trackbench("models", "download", "resnet18");
    // The first run on a computer builds DETR's 8-bit network.
    trackbench(
      "track",
      videoOf(testData("data/mot", CLIPS[0]!)),
      "--model",
      "detr",
      "--frames",
      "1",
      "--out",
      join(scratch, "warm.txt"),
    );
    console.log(
      "| Video | Frames | Design | Learning, s | Tracking, s | AP50 | AP50 of the tracks | HOTA | IDF1 |",
    );
    console.log(`|${" --- |".repeat(9)}`);
    const races: string[] = [];
    for (const name of CLIPS) races.push(await benchClip(name, scratch));
    console.log(`\n${races.join("\n")}`);
    trackbench("models", "remove", MODEL);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
