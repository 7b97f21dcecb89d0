import { UserError } from "../../user-error.ts";
import type { LabelledRow, OutSequence } from "../annotations.ts";
import { oneLine } from "../table/cells.ts";
import { type Files, type Format, linesOf, type Part } from "../format.ts";
import { byTrack } from "../rows/keyframes.ts";
import { fromMotPixel } from "../mot/mot-pixels.ts";
import { decimal } from "../rows/numbers.ts";
import { ABSENT, otbReader } from "./otb-lines.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { folderOf, nameOf, sequenceNameOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { newRow } from "../row.ts";
import { grouped } from "../text/wording.ts";

/** Every track takes a line for every frame of its video. */
const MAX_LINES = 200_000_000;

async function sideText(path: string, name: string, files: Files): Promise<string> {
  const side = /^groundtruth/i.test(nameOf(path)) ? await files.find(folderOf(path), name) : null;
  return side === null ? "" : files.smallText(side);
}

async function read(paths: string[], files: Files, reading: Reading): Promise<Part[]> {
  const sequences = new Map<string, { part: Part; rows: PackedRows; fileOf: Map<number | null, string> }>();
  for (const path of paths) {
    const shown = files.shown(path);
    const { boxes, firstLine, polygons } = await files.feed(path, otbReader(shown));
    if (boxes.length === 0 && paths.length === 1)
      throw new UserError(`${shown} is empty: it has no rows of x,y,w,h. Is this the right file?`);
    if (polygons) reading.note("Polygons were read as the upright boxes that enclose them.");
    const meta = await sideText(path, "meta_info.ini", files);
    const entry = (key: string) => new RegExp(`^${key}:(.*)$`, "m").exec(meta)?.[1]?.trim();
    const absent = (await sideText(path, "absence.label", files)).split("\n");
    const pixelOrigin = /^groundtruth_rect/i.test(nameOf(path)) ? 1 : 0;
    reading.note(`Read as one object's box for each frame, with pixels from ${pixelOrigin}.`);

    const name = entry("video") ?? sequenceNameOf(path);
    const key = entry("video") ? `${folderOf(folderOf(path))}/${name}` : `${folderOf(path)}/${name}`;
    if (!sequences.has(key)) {
      const [width, height] = entry("resolution")?.match(/\d+/g)?.map(Number) ?? [];
      const stated = { name, width, height, frames: 0, fps: parseFloat(entry("anno_fps") ?? "") };
      const pictures = name === nameOf(folderOf(path)) ? [`${folderOf(path)}/img`, folderOf(path)] : [];
      const [rows, fileOf] = [new PackedRows(), new Map<number | null, string>()];
      const file: Part["fileOf"] = (row) => fileOf.get(row?.id ?? null) ?? shown;
      const part: Part = { stated, pictures, pixelOrigin, firstFrame: 1, fileOf: file, rows: () => rows };
      sequences.set(key, { part, rows, fileOf });
    }
    const { part, rows, fileOf } = sequences.get(key)!;
    const id = Number(entry("track_id") ?? /^groundtruth\w*\.(\d+)\.txt$/i.exec(nameOf(path))?.[1] ?? 1);
    const label = reading.labelName(entry("object_class") ?? "");
    const motClass = Number(entry("mot_class")) || null;
    part.stated.frames = Math.max(part.stated.frames!, boxes.length);
    fileOf.set(id, shown);
    for (const [index, box] of boxes.entries()) {
      if (!box || absent[index]?.trim() === "1") continue;
      const corner = pixelOrigin === 1 && { x: fromMotPixel(box.x), y: fromMotPixel(box.y) };
      reading.countRows();
      rows.push({ ...newRow(index + 1, id, box, label), ...corner, motClass }, firstLine + index);
    }
  }
  return [...sequences.values()].map(({ part }) => part);
}

function* eachFrame(track: LabelledRow[], frames: number): Iterable<LabelledRow | null> {
  for (let frame = 1, next = 0; frame <= frames; frame++)
    yield track[next]?.frame === frame ? track[next++]! : null;
}

const line = (row: LabelledRow | null) =>
  row ? `${[row.x, row.y, row.width, row.height].map(decimal).join()}\n` : ABSENT;

/** GOT-10k's own keys, then those that keep the track's identity. */
const metaInfo = ({ name, width, height, fps }: OutSequence, { id, label, motClass }: LabelledRow) =>
  `[METAINFO]\nanno_fps: ${fps}Hz\nobject_class: ${oneLine(label)}\nresolution: (${width}, ${height})\n` +
  `video: ${name}\ntrack_id: ${id}\nmot_class: ${motClass}\n`;

export const otb: Format = {
  read,
  lacks: ["ignore", "score", "visibility", "occluded", "attributes"],
  looseBoxes: false,
  replaces: (name) => [
    { test: (folder) => folder.replace(/-\d+(_\d+)?$/, "/") === `${name}/` },
    /^(groundtruth\.txt|absence\.label|meta_info\.ini)$/,
  ],
  *write({ sequences }, notes) {
    const folders: string[] = [];
    let lines = 0;
    for (const sequence of sequences) {
      const parts = new Map<number | null, number>();
      for (const track of byTrack(sequence.rows)) {
        if ((lines += sequence.frames) > MAX_LINES)
          throw new UserError(
            `A line for each track and frame is over the limit of ${grouped(MAX_LINES)}. Export less.`,
          );
        const first = track[0]!;
        parts.set(first.id, (parts.get(first.id) ?? 0) + 1);
        const folder = `${sequence.name}-${first.id}${parts.get(first.id)! > 1 ? `_${parts.get(first.id)}` : ""}`;
        if (track.some(({ motClass }) => motClass !== first.motClass))
          notes.add("Where a track's MOT class changes, only its first was kept.");
        folders.push(folder);
        yield { path: `${folder}/groundtruth.txt`, text: linesOf(eachFrame(track, sequence.frames), line) };
        const absence = linesOf(eachFrame(track, sequence.frames), (row) => (row ? "0\n" : "1\n"));
        yield { path: `${folder}/absence.label`, text: absence, side: true };
        yield { path: `${folder}/meta_info.ini`, text: metaInfo(sequence, first), side: true };
      }
    }
    yield { path: "list.txt", text: folders.map((folder) => `${folder}\n`).join(""), side: true };
  },
};
