import { Option, type Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { findVideos } from "../../engine/video/find-videos.ts";
import { EXISTING, type Existing } from "../../shared/exchange/place-tracks.ts";
import { FORMAT_NAMES, type FormatName } from "../../shared/formats/catalogue.ts";
import type { Adjustments } from "../../shared/formats/reading/adjustments.ts";
import type { Range } from "../../shared/range.ts";
import { withAdjustments } from "../options/adjustment-options.ts";
import { parseRange } from "../options/parse-frames.ts";
import { note, noteReport } from "../terminal/print.ts";
import { withProject } from "../with-project.ts";

interface Options extends Adjustments {
  project: string;
  video?: string;
  format?: FormatName;
  existing?: Existing;
  tracked?: boolean;
  frames?: Range;
}

async function importFiles(files: string[], { project, video, frames, ...rest }: Options): Promise<void> {
  for (const file of files) statSync(file);
  const isFolderOfVideos =
    video !== undefined && statSync(video).isDirectory() && (await findVideos(video)) !== null;
  await withProject(project, async (engine) => {
    const added =
      video === undefined || isFolderOfVideos ? undefined : await engine.addVideo({ path: resolve(video) });
    const report = await engine.importFile({
      ...rest,
      path: files.map((file) => resolve(file)),
      video: added?.key,
      videoFolder: isFolderOfVideos ? resolve(video) : undefined,
      range: frames,
    });
    note(added?.warning ?? null);
    noteReport(report);
  });
}

export function addImport(program: Command): void {
  const command = program
    .command("import")
    .description("add annotations to a project")
    .argument("<file...>", "a file, folder or zip of annotations, or another project")
    .requiredOption("--project <file>", "the project, which is made if need be")
    .option("--video <path>", "their video or seqinfo.ini; or a folder of videos, to be paired by name")
    .addOption(new Option("--format <name>", "where it cannot be told from the file").choices(FORMAT_NAMES))
    .addOption(
      new Option(
        "--existing <way>",
        "where IDs are taken: renumber the new tracks, join those with one ID, stitch those that overlap, or replace the old",
      ).choices(EXISTING),
    )
    .option("--tracked", "the boxes are a tracker's output, which models may replace")
    .option("--frames <range>", "take only these frames, such as 501-1000", parseRange);
  withAdjustments(command).action(importFiles);
}
