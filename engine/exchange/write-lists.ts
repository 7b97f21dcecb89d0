import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { SPLITS } from "../../shared/exchange/export-formats.ts";
import { textCell } from "../../shared/formats/table/cells.ts";
import { UserError } from "../../shared/user-error.ts";
import { safeNames } from "../annotation-files/write-annotations.ts";
import type { ExportFolder, Group } from "./export-folder.ts";

const FRAME_MAP = "source-frames.csv";

export const csvLine = (...cells: (string | number)[]): string =>
  `${cells.map((cell) => textCell(String(cell))).join()}\n`;

/** For each split, the list of its videos as TrackEval reads it. */
export async function writeSeqmaps(folder: ExportFolder, groups: Group[]): Promise<void> {
  for (const { split, clips } of groups)
    await folder.writeText(join("seqmaps", `${split ?? "all"}.txt`), [
      "name\n",
      ...clips.map((clip) => `${Papa.unparse([[folder.names.get(clip)]])}\n`),
    ]);
}

/** A video that moved to another split would also stay in its old one, where an earlier export put it. */
export function refuseLeak(out: string, groups: Group[]): void {
  for (const earlier of SPLITS) {
    const seqmap = join(out, "seqmaps", `${earlier}.txt`);
    if (!existsSync(seqmap)) continue;
    const listed = Papa.parse<string[]>(readFileSync(seqmap, "utf8").toLowerCase(), { delimiter: "," })
      .data.slice(1)
      .flat();
    const names = groups.flatMap(({ split, clips }) =>
      split && split !== earlier ? clips.map(({ video }) => video.name) : [],
    );
    const moved = safeNames(names).find((name) => listed.includes(name.toLowerCase()));
    if (moved !== undefined)
      throw new UserError(
        `${out} has ${moved} in its ${earlier} split, and would then have it in two. Export to a new folder.`,
      );
  }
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
