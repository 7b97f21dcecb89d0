import { existsSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import type { ExportFolder, Group } from "./export-folder.ts";

const FRAME_MAP = "source-frames.csv";

/** A name that starts like a formula stays text in a spreadsheet. */
export const csvLine = (...cells: (string | number)[]): string =>
  `${Papa.unparse([cells], { escapeFormulae: true })}\n`;

/** For each split, the list of its videos as TrackEval reads it. */
export async function writeSeqmaps(folder: ExportFolder, groups: Group[]): Promise<void> {
  for (const { split, clips } of groups)
    await folder.writeText(join("seqmaps", `${split ?? "all"}.txt`), [
      "name\n",
      ...clips.map((clip) => `${Papa.unparse([[folder.names.get(clip)]])}\n`),
    ]);
}

/** Says which frame of its video each exported frame is, unless they are the same. */
export async function writeFrameMap(folder: ExportFolder, groups: Group[]): Promise<void> {
  const clips = groups.flatMap((group) => group.clips);
  // An earlier export's map must not stay to describe this one.
  if (clips.every(({ sampling }) => sampling.isWhole) && !existsSync(join(folder.out, FRAME_MAP))) return;
  function* lines() {
    yield csvLine("video", "frame", "source_frame");
    for (const clip of clips)
      for (const { frame, source } of clip.numbers("Listing the frames of"))
        yield csvLine(folder.names.get(clip)!, frame, source);
  }
  await folder.writeText(FRAME_MAP, lines());
}
