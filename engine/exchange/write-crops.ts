import { join } from "node:path";
import { clip as inside, type Box, type Size } from "../../shared/box.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Row } from "../../shared/formats/row.ts";
import type { Shot } from "../video/decoder-calls.ts";
import { imageName } from "../video/extensions.ts";
import type { Clip } from "./clip.ts";
import type { ExportFolder, Group, Tally } from "./export-folder.ts";

/** A crop that shows less of its object mostly shows another, and would teach the wrong identity. */
const LEAST_VISIBLE = 0.5;
const LEAST_PIXELS = 4;

/** Writes `<video>/<ID>/000007.jpg` for each box, at its own size. */
export async function writeCrops(folder: ExportFolder, groups: Group[]): Promise<Tally> {
  let [boxes, leftOut] = [0, 0];

  function* shots(clip: Clip, place: string): Generator<Shot> {
    for (const { frame, source, rows } of clip.frames("Cropping")) {
      const images = rows.flatMap((row) => {
        const part = partOf(row, clip.video);
        return part
          ? { path: folder.pathOf(place, String(row.id).padStart(4, "0"), imageName(frame, "jpg")), part }
          : [];
      });
      boxes += images.length;
      leftOut += rows.length - images.length;
      if (images.length > 0) yield { frame: source, images };
    }
  }

  folder.nameAll(groups);
  for (const { split, clips } of groups)
    for (const clip of clips) {
      const place = join(split ?? "", folder.names.get(clip)!);
      folder.replaces.push([place, /^\d+$/, /^\d+\.jpg$/]);
      await folder.writeImages(clip, shots(clip, place));
    }
  const note = `${count(leftOut, "box was", "boxes were")} left out for being ignored, more than half hidden, or under ${LEAST_PIXELS} pixels.`;
  return { boxes, notes: leftOut > 0 ? [note] : [] };
}

/** The whole pixels of a box that lie in the picture; null where it makes no useful crop. */
function partOf({ x, y, width, height, ignore, visibility }: Row, picture: Size): Box | null {
  if (ignore || (visibility !== null && visibility >= 0 && visibility < LEAST_VISIBLE)) return null;
  const [left, top] = [Math.round(x), Math.round(y)];
  const part = inside(
    { x: left, y: top, width: Math.round(x + width) - left, height: Math.round(y + height) - top },
    picture,
  );
  return part && Math.min(part.width, part.height) >= LEAST_PIXELS ? part : null;
}
