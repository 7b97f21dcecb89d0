import { join } from "node:path";
import type { Clip } from "./clip.ts";
import type { ExportFolder, Group, Tally } from "./export-folder.ts";

/** Returns how many boxes it drew. */
export async function writeFilm(folder: ExportFolder, clip: Clip, place: string): Promise<number> {
  let drawn = 0;
  function* frames() {
    for (const { source, rows } of clip.frames("Drawing")) {
      drawn += rows.length;
      yield {
        frame: source,
        boxes: rows.map(({ x, y, width, height, id, ignore }) => ({ x, y, width, height, id: id!, ignore })),
      };
    }
  }
  await folder.writeFilm(clip, frames(), place);
  return drawn;
}

/** Each under a name that is not its source's, which may lie in the same folder. */
export async function writeFilms(folder: ExportFolder, groups: Group[]): Promise<Tally> {
  let boxes = 0;
  folder.nameAll(groups);
  for (const { split, clips } of groups)
    for (const clip of clips)
      boxes += await writeFilm(folder, clip, join(split ?? "", `${folder.names.get(clip)}-tracks.mp4`));
  return { boxes, notes: [] };
}
