import { Option, type Command } from "commander";
import { join } from "node:path";
import { imageName } from "../../engine/video/extensions.ts";
import { imageFolderOf } from "../../engine/video/images/list-images.ts";
import { isSameFile, refuseExisting, writeWhole } from "../../engine/write-whole.ts";
import { count } from "../../shared/edits/wording.ts";
import { lengthOf, type Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { checkOutputFolder } from "../options/check-output.ts";
import { interruptSignal } from "../terminal/interrupt.ts";
import { parseRanges } from "../options/parse-frames.ts";
import { note } from "../terminal/print.ts";
import { showProgress } from "../terminal/progress.ts";

interface Options {
  out: string;
  frames?: Range[];
  image: "png" | "jpg";
  force: boolean;
}

function listFrames(path: string, length: number, ranges: Range[] = [{ first: 1, last: length }]): number[] {
  const beyond = ranges.find(({ last }) => last > length);
  if (beyond)
    throw new UserError(
      `Frame ${beyond.last} is past the end of ${path} (${length} frames). Check --frames.`,
    );
  const frames = ranges.flatMap((range) =>
    Array.from({ length: lengthOf(range) }, (_, index) => range.first + index),
  );
  return [...new Set(frames)];
}

async function writeImages(path: string, { out, frames: ranges, image, force }: Options): Promise<void> {
  checkOutputFolder(out);
  if (isSameFile(out, imageFolderOf(path)))
    throw new UserError(`${out} holds the frames that are being read. Choose another --out.`);
  const [{ openVideo }, { writeFrames }] = await Promise.all([
    import("../../engine/video/open-video.ts"),
    import("../../engine/video/writing/write-frames.ts"),
  ]);
  const video = await openVideo(path);
  try {
    await video.indexed;
    const frames = listFrames(path, video.info.frames, ranges);
    for (const frame of frames) refuseExisting(join(out, imageName(frame, image)), force);
    const onProgress = (done: number) =>
      showProgress({ stage: "Writing", done, total: frames.length, unit: "frames" });
    const interrupted = interruptSignal();
    await writeWhole(out, force, (draft) =>
      writeFrames(video, frames, draft, image, onProgress, interrupted),
    );
    note(video.warning, `Wrote ${count(frames.length, "frame")} to ${out}.`);
  } finally {
    await video.close();
  }
}

export function addFrames(program: Command): void {
  program
    .command("frames")
    .description("write frames as images, named 000007.png and so on")
    .argument("<video>", "a video file, folder of images or MOT sequence folder")
    .requiredOption("--out <folder>", "where to write them")
    .option("--frames <list>", "such as 7,3,40-45 (default: all)", parseRanges)
    .addOption(new Option("--image <format>", "the kind of image").choices(["png", "jpg"]).default("png"))
    .option("--force", "replace existing files", false)
    .action(writeImages);
}
