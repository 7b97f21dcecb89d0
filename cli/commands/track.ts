import { InvalidArgumentError, Option, type Command } from "commander";
import { LINKERS } from "../../shared/detection.ts";
import { DEVICE_CHOICES, PRESETS } from "../../shared/model-info.ts";
import { parseRange } from "../options/parse-frames.ts";
import { listBatch } from "../tracking/list-batch.ts";
import type { TrackOptions } from "../tracking/run-tracking.ts";
import { trackOne } from "../tracking/track-one.ts";

const parseClasses = (text: string) => (text === "all" ? [] : text.split(",").map((name) => name.trim()));

function parseShard(text: string): TrackOptions["shard"] {
  const [number = 0, of = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (number < 1 || number > of) throw new InvalidArgumentError("Give K/N, such as 3/8, with K from 1 to N.");
  return { number, of };
}

function misuse(videos: string[], { seqinfo, detections }: TrackOptions): string | undefined {
  if (seqinfo !== undefined && videos.length > 0) return "give either a video or --seqinfo";
  if (seqinfo !== undefined && detections === undefined)
    return "--seqinfo has no pictures, so it needs --detections";
  if (seqinfo === undefined && videos.length === 0) return "give a video, or --detections with --seqinfo";
}

function notForBatch({ detections, out, project }: TrackOptions): string | undefined {
  if (detections !== undefined) return "--detections belong to one video";
  if ((out ?? project) === undefined) return "several videos need --out or --project";
  if (/^-$|\.txt$/i.test(out ?? "")) return "several videos get a file each, so --out needs a folder";
}

export function addTrack(program: Command): void {
  program
    .command("track")
    .description("find objects and link them into tracks")
    .argument("[video...]", "video files, sequences of images, or folders that hold either")
    .option("--out <file>", "where MOT result rows go; a folder for several videos")
    .option("--project <file>", "keep the tracks in this project, which is made if need be")
    .option(
      "--classes <names>",
      'such as person,car, or "all" (default: person, if the model knows it)',
      parseClasses,
    )
    .addOption(
      new Option("--model <id>", 'an ID from "models list", an ONNX file or a checkpoint').conflicts(
        "detections",
      ),
    )
    .addOption(new Option("--preset <name>", "speed against accuracy").choices(PRESETS).default("balanced"))
    .option("--frames <range>", "only these frames, such as 100-250", parseRange)
    .option("--detections <file>", "link these MOT detections, and run no model")
    .option("--seqinfo <file>", "the size, rate and length of the sequence, in place of a video")
    .addOption(
      new Option("--linker <name>", "offline, or online for FairMOT's and CSTrack's own tracker").choices(
        LINKERS,
      ),
    )
    .addOption(new Option("--device <name>", "where the model runs").choices(DEVICE_CHOICES).default("auto"))
    .addOption(
      new Option("--shard <k/n>", "of several videos, only every Nth, starting with the Kth")
        .argParser(parseShard)
        .conflicts("project"),
    )
    .option("--force", "replace existing files, and track finished videos again", false)
    .action(async (videos: string[], options: TrackOptions, command: Command) => {
      const problem = misuse(videos, options);
      if (problem) command.error(`error: ${problem}`);
      const batch = await listBatch(videos.length > 0 ? videos : [options.seqinfo!]);
      const obstacle = batch ? notForBatch(options) : "--shard divides a folder or list of videos";
      if (batch && !obstacle) return (await import("../tracking/track-batch.ts")).trackBatch(batch, options);
      if (options.shard ?? (batch && batch.length > 1)) command.error(`error: ${obstacle}`);
      await trackOne(batch?.[0]?.path ?? options.seqinfo ?? videos[0]!, options);
    });
}
