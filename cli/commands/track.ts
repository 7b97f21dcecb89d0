import { Option, type Command } from "commander";
import { LINKERS } from "../../shared/detection.ts";
import { DEVICE_CHOICES, PRESETS } from "../../shared/model-info.ts";
import { parseRange } from "../parse-frames.ts";
import { trackVideos, type TrackOptions } from "../track-videos.ts";

const parseClasses = (text: string) => (text === "all" ? [] : text.split(",").map((name) => name.trim()));

function misuse(videos: string[], { seqinfo, detections, out, project }: TrackOptions): string | undefined {
  if (seqinfo !== undefined && videos.length > 0) return "give either a video or --seqinfo";
  if (seqinfo !== undefined && detections === undefined)
    return "--seqinfo has no pictures, so it needs --detections";
  if (seqinfo === undefined && videos.length === 0) return "give a video, or --detections with --seqinfo";
  if (videos.length > 1 && detections !== undefined) return "--detections belong to one video";
  if (videos.length > 1 && (out ?? project) === undefined) return "several videos need --out or --project";
}

export function addTrack(program: Command): void {
  program
    .command("track")
    .description("find objects and link them into tracks")
    .argument("[video...]", "video files, folders of images or MOT sequence folders")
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
    .option("--force", "replace existing files", false)
    .action(async (videos: string[], options: TrackOptions, command: Command) => {
      const problem = misuse(videos, options);
      if (problem) command.error(`error: ${problem}`);
      await trackVideos(options.seqinfo === undefined ? videos : [options.seqinfo], options);
    });
}
