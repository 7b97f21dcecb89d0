import { execFileSync, fork, type ChildProcess } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { dist } from "../build/repository.js";
import { createDecoder } from "../engine/video/decoder.ts";
import { ffmpeg, hourVideo, longGroupVideo, video4k } from "./hour-video.ts";
import { spread, timed } from "./timing.ts";

const STAGE = { width: 1280, height: 720 };
const FPS = 30;
const STEPS = 150;
const JUMPS = 9;

/** Times the decoder process as the engine sees it, with the pictures' journey between processes. */
export default async function benchVideo(): Promise<void> {
  console.log("Milliseconds; three figures are the median, the 95th percentile and the worst.");
  const videos = { "An hour of 1080p": hourVideo, "250-frame groups": longGroupVideo, "4K": video4k };
  for (const [name, make] of Object.entries(videos)) {
    const home = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
    try {
      console.log(`\n| ${name} | |\n|---|--:|`);
      await measure(await make(), home, (what, figure) => console.log(`| ${what} | ${figure} |`));
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  }
}

async function measure(path: string, home: string, report: (what: string, figure: string) => void) {
  let child: ChildProcess;
  const decoder = createDecoder({
    // As the command line starts it, but with the process at hand for its memory to be read.
    startWorker(name) {
      const env = { ...process.env, TRACKBENCH_HOME: home };
      child = fork(join(dist, "cli/worker.js"), [name], { serialization: "advanced", env });
      return {
        send: (message) => void child.send(message as object),
        onMessage: (listener) => void child.on("message", listener),
        onClose: (listener) => void child.once("exit", listener),
        close: () => void child.kill("SIGKILL"),
      };
    },
  });
  const show = (frame: number) => decoder.picture(path, frame, STAGE);
  const megabytes = () => Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024;
  const memory: number[] = [];

  const start = performance.now();
  await decoder.probe(path, { exact: false, cacheIndex: true });
  await show(1);
  report("First frame, process start included", (performance.now() - start).toFixed(0));
  const { frames } = (await decoder.probe(path, { exact: true, cacheIndex: true })).info;
  report("Indexed", (performance.now() - start).toFixed(0));

  for (const [way, step] of Object.entries({ forward: 1, backward: -1 })) {
    const from = Math.round(frames / 2 + 617 * step);
    await show(from);
    // A key repeats only once it has been down for a moment.
    await setTimeout(500);
    const times = [];
    for (let n = 1; n <= STEPS; n++) {
      times.push(await timed(() => show(from + n * step)));
      await setTimeout(Math.max(0, 1000 / FPS - times.at(-1)!));
    }
    report(`Step ${way}, ${FPS} a second`, spread(times));
    memory.push(megabytes());
  }

  const [ours, theirs]: [number[], number[]] = [[], []];
  const scale = `scale=${STAGE.width}:${STAGE.height}:flags=area,format=rgba`;
  for (let n = 1; n <= JUMPS; n++) {
    const frame = 1 + Math.floor(((n * Math.SQRT2) % 1) * frames);
    const input = ["-ss", `${(frame - 1) / FPS}`, "-i", path];
    theirs.push(await timed(() => ffmpeg(...input, "-frames:v", "1", "-vf", scale, "-f", "null", "-")));
    ours.push(await timed(() => show(frame)));
    // Reading ahead must not slow the peer down.
    await setTimeout(900);
    memory.push(megabytes());
  }
  report("Jump", spread(ours));
  report("Jump by `ffmpeg -ss`", spread(theirs));
  report(
    "Memory of the process: most; last, MB",
    `${Math.max(...memory).toFixed(0)}; ${memory.at(-1)!.toFixed(0)}`,
  );
  await decoder.close();
}
