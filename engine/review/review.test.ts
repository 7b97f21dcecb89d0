import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { createEngine } from "../engine.ts";
import { runWorker } from "../workers/run-worker.ts";
import { inProcessHost } from "../testing/in-process-host.ts";
import { writeVideo } from "../video/writing/write-video.ts";
import { inSlices } from "./in-slices.ts";

const [WIDTH, HEIGHT, FRAMES] = [160, 96, 60];
/** Red and blue are there at first, and after a while each is where the other was. */
const FIGURES = [
  { id: 1, first: 1, last: 25, x: 30, colour: [220, 30, 30] },
  { id: 2, first: 1, last: 25, x: 100, colour: [30, 30, 220] },
  { id: 3, first: 36, last: 60, x: 30, colour: [30, 30, 220] },
  { id: 4, first: 36, last: 60, x: 100, colour: [220, 30, 30] },
];

async function filmed() {
  const folder = scratchFolder();
  vi.stubEnv("TRACKBENCH_HOME", join(folder, "home"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const rows: string[] = [];
  const pictures = Array.from({ length: FRAMES }, (_, index) => {
    const data = new Uint8Array(4 * WIDTH * HEIGHT).fill(128);
    for (const { id, x, colour } of FIGURES.filter(
      ({ first, last }) => index + 1 >= first && index + 1 <= last,
    )) {
      rows.push(`${index + 1},${id},${x + 1},21,24,50,1,1,1\n`);
      for (let y = 20; y < 70; y++)
        for (let dx = 0; dx < 24; dx++) data.set(colour, 4 * (y * WIDTH + x + dx));
    }
    return { width: WIDTH, height: HEIGHT, data };
  });
  const [clip, tracks] = [join(folder, "clip.mp4"), join(folder, "gt.txt")];
  await writeVideo(clip, pictures, { codec: "libx264", output: "yuv420p", fps: 10, options: {} });
  writeFileSync(tracks, rows.join(""));

  const started: string[] = [];
  const engine = createEngine({
    startWorker: (name) => (
      started.push(name),
      inProcessHost((channel) => void runWorker(name, channel, false)).startWorker()
    ),
  });
  onTestFinished(() => engine.close());
  const { calls } = engine;
  const reopen = async () => {
    await calls.closeProject();
    await calls.openProject({ path: join(folder, "p.trackbench"), create: true });
  };
  await reopen();
  const { key: video } = await calls.addVideo({ path: clip });
  await calls.importFile({ path: tracks, video });
  return { calls, video, folder, clip, reopen, started };
}

test("colours are read once, and tell who looks like whom", async () => {
  const { calls, video, folder, reopen, started } = await filmed();
  expect((await calls.doubts({ video, wait: true })).looked).toBe(1);
  expect(readdirSync(join(folder, "home/cache/colours"))).toHaveLength(1);

  await reopen();
  const { tracks, cells, looked } = await calls.similarity({ video });
  expect([looked, started.filter((name) => name === "colours").length]).toEqual([1, 1]);
  expect(cells.map((row) => row.map(Math.round))).toEqual([
    [1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, 1, 1, 0],
    [1, 0, 0, 1],
  ]);
  const { candidates } = await calls.continuations({ track: tracks[0]!.track });
  expect(candidates[0]).toMatchObject({
    track: tracks[3]!.track,
    reason: expect.stringContaining("colours match"),
  });
});

test("without its video, a project is still reviewed, with a warning", async () => {
  const { calls, video, clip, reopen } = await filmed();
  await reopen();
  rmSync(clip);
  const { doubts, warning } = await calls.doubts({ video, wait: true });
  expect(warning).toMatch("is no longer at");
  expect(doubts.map(({ kind }) => kind)).toContain("break");
});

test("long work lets other calls in, and starts again after an edit", async () => {
  let [revision, starts] = [0, 0];
  setImmediate(() => revision++);
  const result = await inSlices(
    () => revision,
    function* () {
      const seen = (starts++, revision);
      while (seen === 0) yield;
      return seen;
    },
  );
  expect([result, starts]).toEqual([1, 2]);
});

test("a pause ends the search for doubts, and the next call takes it up again", async () => {
  const { calls, video } = await filmed();
  const asked = calls.doubts({ video });
  await calls.pauseReview();
  await expect(asked).rejects.toThrow("stopped");
  expect((await calls.doubts({ video, wait: true })).looked).toBe(1);
});
