import { InvalidArgumentError, Option, type Command } from "commander";
import { resolve } from "node:path";
import { MODEL_NAME, MODEL_NAME_RULE } from "../../shared/calls/learning.ts";
import type { EngineCalls } from "../../shared/contract.ts";
import { ARCHITECTURES, USUAL_ARCHITECTURE, type Architecture } from "../../shared/learning/architectures.ts";
import { sameName } from "../../shared/project/labels.ts";
import type { Video } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { currentRecords } from "../current-records.ts";
import { parseRanges } from "../options/parse-frames.ts";
import { note, noteReport, print } from "../terminal/print.ts";
import { withEngine } from "../with-engine.ts";

interface LearnOptions {
  name?: string;
  frames?: Range[];
  arch: Architecture;
  video?: string;
  suggest?: boolean;
}

function parseName(text: string): string {
  if (!MODEL_NAME.test(text.trim())) throw new InvalidArgumentError(MODEL_NAME_RULE);
  return text.trim();
}

async function openVideos(
  engine: EngineCalls,
  project: string,
  wanted: string | undefined,
): Promise<Video[]> {
  await engine.openProject({ path: resolve(project), create: false });
  const all = (await currentRecords(engine)).all("video");
  const videos = all.filter(({ name }) => wanted === undefined || sameName(name, wanted));
  if (wanted !== undefined && videos.length === 0)
    throw new UserError(
      `${project} has no video called ${wanted}. It has: ${all.map(({ name }) => name).join(", ")}.`,
    );
  return videos;
}

const suggest = (project: string, { video, frames: labelled }: LearnOptions) =>
  withEngine(async (engine) => {
    const videos = await openVideos(engine, project, video);
    for (const { key, name } of videos) {
      const frames = (await engine.suggestFrames({ video: key, labelled })).map(({ frame }) => frame).join();
      print(videos.length > 1 ? `${name}\t${frames}` : frames);
    }
  });

const learn = (project: string, name: string, { frames, arch, video }: LearnOptions) =>
  withEngine(
    async (engine) => {
      const chosen = await openVideos(engine, project, video);
      const videos = video === undefined ? undefined : chosen.map(({ key }) => key);
      const learned = await engine.learn({ name, architecture: arch, frames, videos });
      noteReport(learned);
      note(`Use it with: trackbench track VIDEO --model ${learned.model}`);
      print(learned.path);
    },
    ["learner"],
  );

export function addLearn(program: Command): void {
  program
    .command("learn")
    .description("train a detector on a few frames of a project, and print where its file is")
    .argument("<project>", "the project")
    .option("--name <name>", "what --model will call it", parseName)
    .option(
      "--frames <list>",
      "frames in which every object has a box, such as 1,40,80 (default: those marked complete)",
      parseRanges,
    )
    .addOption(
      new Option("--arch <name>", "the design of its heads")
        .choices(ARCHITECTURES)
        .default(USUAL_ARCHITECTURE),
    )
    .option("--video <name>", "only this video of the project")
    .addOption(new Option("--suggest", "print the frames to label next, and learn nothing").conflicts("name"))
    .action(async (project: string, options: LearnOptions, command: Command) => {
      if (options.suggest) return suggest(project, options);
      if (options.name === undefined) command.error("error: required option '--name <name>' not specified");
      await learn(project, options.name, options);
    });
}
