import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { dist } from "../build/repository.js";
import { testData } from "../build/testing/paths.ts";
import { median } from "../shared/linking/statistics.ts";
import { ffmpeg } from "./hour-video.ts";
import { timed } from "./timing.ts";

const ROUNDS = 3;
const [FRAMES, AT_ONCE, TRACK_FRAMES] = [100_000, 20, 1000];

/** Makes a command say what it used, as its last words. */
const TELL_USAGE =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";

const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(2)} s`;

/** Times whole commands, start-up included. */
export default async function benchExport(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  const env = { ...process.env, TRACKBENCH_HOME: join(folder, "home") };
  const trackbench = (...args: string[]) =>
    promisify(execFile)(process.execPath, ["--import", TELL_USAGE, join(dist, "cli/main.js"), ...args], {
      cwd: folder,
      env,
    });
  try {
    await compareImages(folder, trackbench);
    await measureLargeFile(folder, trackbench);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

type Trackbench = (...args: string[]) => Promise<{ stderr: string }>;

async function compareImages(folder: string, trackbench: Trackbench): Promise<void> {
  const source = testData("data/mot/MOT17-13/video.mp4");
  const large = join(folder, "large.mp4");
  await ffmpeg("-i", source, "-frames:v", "300", "-vf", "scale=1920:1080", "-preset", "superfast", large);
  writeFileSync(join(folder, "row.txt"), "1,1,1,1,9,9,1,1,1\n");
  const cases = [
    { name: "750 frames of 960×540, JPEG", video: source, format: "mot", kind: "jpg", frames: 750 },
    { name: "300 frames of 1920×1080, JPEG", video: large, format: "mot", kind: "jpg", frames: 300 },
    { name: "100 frames of 960×540, JPEG", video: source, format: "mot", kind: "jpg", frames: 100 },
    { name: "100 frames of 960×540, PNG", video: source, format: "kitti", kind: "png", frames: 100 },
  ];
  console.log(
    "| Images | Trackbench | `ffmpeg` | Speed-up | Megabytes, ours and theirs |\n|---|--:|--:|--:|--:|",
  );
  for (const [index, { name, video, format, kind, frames }] of cases.entries()) {
    const [project, own, peer] = [`${index}.trackbench`, join(folder, "own"), join(folder, "peer")];
    await trackbench("import", "row.txt", "--video", video, "--project", project);
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const out of [own, peer]) rmSync(out, { recursive: true, force: true });
      mkdirSync(peer);
      const choice = ["--format", format, "--images", "--frames", `1-${frames}`];
      ours.push(await timed(() => trackbench("export", project, ...choice, "--out", own)));
      theirs.push(
        await timed(() =>
          ffmpeg("-i", video, "-frames:v", `${frames}`, "-q:v", "2", join(peer, `%06d.${kind}`)),
        ),
      );
    }
    const speedUp = (median(theirs) / median(ours)).toFixed(2);
    console.log(
      `| ${name} | ${seconds(median(ours))} | ${seconds(median(theirs))} | ${speedUp}× | ${megabytesIn(own)}, ${megabytesIn(peer)} |`,
    );
  }
}

function megabytesIn(folder: string): string {
  const sizes = readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
    (file) => statSync(join(folder, file)).size,
  );
  return (sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(0);
}

async function measureLargeFile(folder: string, trackbench: Trackbench): Promise<void> {
  function* frames() {
    for (let frame = 1; frame <= FRAMES; frame++) {
      const [firstId, step] = [
        1 + AT_ONCE * Math.floor((frame - 1) / TRACK_FRAMES),
        (frame - 1) % TRACK_FRAMES,
      ];
      const rowOf = (_: unknown, lane: number) =>
        `${frame},${firstId + lane},${1 + step * 1.25},${1 + 50 * lane},30.5,45,1,1,1\n`;
      yield Array.from({ length: AT_ONCE }, rowOf).join("");
    }
  }
  await writeFile(join(folder, "hour.txt"), frames());
  console.log("\n| 2 million MOT rows in 2,000 tracks | Processor time | Peak memory |\n|---|--:|--:|");
  for (const args of [
    ["import", "hour.txt", "--project", "hour.trackbench"],
    ["export", "hour.trackbench", "--format", "mot", "--out", "hour"],
  ]) {
    const lastLine = (await trackbench(...args)).stderr.trim().split("\n").at(-1)!;
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(lastLine) as NodeJS.ResourceUsage;
    const time = seconds((userCPUTime + systemCPUTime) / 1000);
    console.log(`| \`${args[0]}\` | ${time} | ${(maxRSS / 1024).toFixed(0)} MB |`);
  }
}
