import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { writeWhole } from "../engine/write-whole.ts";

const FOLDER = resolve(".cache/bench");

interface Recipe {
  size: string;
  bitRate: string;
  /** Frames from one keyframe to the next. */
  group: number;
  frames: number;
}

export const ffmpeg = (...args: string[]) => promisify(execFile)("ffmpeg", ["-v", "error", "-y", ...args]);

/** An hour of 1080p H.264 at 30 frames a second: 108,000 frames, with a keyframe every 60. */
export const hourVideo = () => make("hour", { size: "1920x1080", bitRate: "3M", group: 60, frames: 108_000 });

export const longGroupVideo = () =>
  make("long-group", { size: "1920x1080", bitRate: "3M", group: 250, frames: 9000 });

export const video4k = () => make("4k", { size: "3840x2160", bitRate: "12M", group: 60, frames: 3600 });

/** Encodes two groups of a moving, grainy pattern, and repeats their packets. The file is made once. */
async function make(name: string, { size, bitRate, group, frames }: Recipe): Promise<string> {
  const [path, clip] = [resolve(FOLDER, `${name}.mp4`), resolve(FOLDER, `${name}-${process.pid}.mp4`)];
  if (existsSync(path)) return path;
  await mkdir(FOLDER, { recursive: true });
  await ffmpeg(
    ...[
      "-f",
      "lavfi",
      "-i",
      `testsrc2=size=${size}:rate=30,noise=alls=8:allf=t`,
      "-frames:v",
      `${2 * group}`,
    ],
    ...[
      "-c:v",
      "libx264",
      "-preset",
      "veryfast",
      "-b:v",
      bitRate,
      "-g",
      `${group}`,
      "-sc_threshold",
      "0",
      clip,
    ],
  );
  const repeats = `${frames / (2 * group) - 1}`;
  await writeWhole(path, true, (draft) =>
    ffmpeg("-stream_loop", repeats, "-i", clip, "-c", "copy", "-f", "mp4", draft),
  );
  await rm(clip);
  return path;
}
