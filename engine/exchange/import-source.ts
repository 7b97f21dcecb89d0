import { dirname, resolve } from "node:path";
import type { FramePreview, ImportPreview } from "../../shared/calls/exchange.ts";
import type { Draft } from "../../shared/edits/draft.ts";
import { importRows, type ImportOptions } from "../../shared/edits/import-rows.ts";
import { adoptLabel } from "../../shared/exchange/adopt-labels.ts";
import { importProjectVideo } from "../../shared/exchange/import-project.ts";
import type { Placed } from "../../shared/exchange/place-tracks.ts";
import type { Sequence } from "../../shared/formats/annotations.ts";
import { grouped } from "../../shared/formats/text/wording.ts";
import { frameBoxes } from "../../shared/project/frame-boxes.ts";
import { byKey } from "../../shared/project/record-set.ts";
import type { Video } from "../../shared/project/records.ts";
import { countFrames } from "../../shared/project/track-facts.ts";
import { union, type Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { readAnnotations, type ReadOptions } from "../annotation-files/read-annotations.ts";
import { ProjectFile } from "../store/project-file.ts";

/** Boxes without an ID become a track each, and a window cannot list many more. */
const MOST_TRACKS = 200_000;
/** Of a file that declares more labels, such as TAO with its 1,230, only those in use are taken. */
const MOST_DECLARED = 30;

/** What a file or project has on one video. Facts that it does not state are null. */
export interface ImportPart extends Pick<
  Sequence,
  "name" | "frames" | "width" | "height" | "fps" | "pictures" | "picturesProblem"
> {
  /** The video as another project describes it. */
  record?: Video;
  ids: Set<number>;
  tracks: number;
  boxes: number;
  extent: Range | null;
  /** The furthest right and bottom edges. */
  reach: { width: number; height: number };
  boxesAt(frame: number): FramePreview["boxes"];
  addTo(draft: Draft, options: ImportOptions): Placed;
}

export interface ImportContents extends Pick<ImportPreview, "format" | "pixelOrigin" | "notes"> {
  parts: ImportPart[];
  close?(): void;
}

export async function readFiles(path: string, options: ReadOptions): Promise<ImportContents> {
  const { format, sequences, labels, notes } = await readAnnotations(path, options);
  const tracked = sequences.filter(({ kind }) => kind !== "detections");
  if (tracked.length === 0)
    throw new UserError(
      `${path} holds detections, which have no IDs. Link them with: trackbench track --detections ${path}`,
    );
  const parts = tracked.map((sequence): ImportPart => {
    const { rows, trackAttributes } = sequence;
    const { named, ...survey } = surveyOf(rows);
    if (survey.tracks > MOST_TRACKS)
      throw new UserError(
        `${path} has more than ${grouped(MOST_TRACKS)} tracks in ${sequence.name}. Are its IDs those of tracks?`,
      );
    return {
      ...sequence,
      ...survey,
      boxesAt(frame) {
        const boxes = [];
        for (let index = 0; index < rows.length; index++)
          if (rows.frameAt(index) === frame) boxes.push(rows.at(index));
        return boxes;
      },
      addTo(draft, placing) {
        for (const label of labels)
          if (labels.length <= MOST_DECLARED || named.has(label.name)) adoptLabel(draft, label);
        return importRows(draft, rows, { ...placing, trackAttributes });
      },
    };
  });
  const skipped = sequences.filter((sequence) => !tracked.includes(sequence)).map(({ name }) => name);
  const note = `Detections have no IDs, so those of ${skipped.join(", ")} were left out.`;
  return {
    format,
    pixelOrigin: tracked[0]!.pixelOrigin,
    parts,
    notes: skipped.length > 0 ? [...notes, note] : notes,
  };
}

function surveyOf(rows: Sequence["rows"]) {
  const [ids, named] = [new Set<number>(), new Set<string | null>()];
  const [extent, reach] = [
    { first: Infinity, last: 0 },
    { width: 1, height: 1 },
  ];
  let loose = 0;
  for (const { id, label, frame, x, y, width, height } of rows) {
    named.add(label);
    if (id === null) loose++;
    else ids.add(id);
    extent.first = Math.min(extent.first, frame);
    extent.last = Math.max(extent.last, frame);
    reach.width = Math.max(reach.width, Math.ceil(x + width));
    reach.height = Math.max(reach.height, Math.ceil(y + height));
  }
  return {
    ids,
    named,
    tracks: ids.size + loose,
    boxes: rows.length,
    extent: rows.length > 0 ? extent : null,
    reach,
  };
}

/** Another project, which stays open for reading until `close`. */
export function readProject(path: string): ImportContents {
  const file = ProjectFile.open(path, false);
  const labels = byKey(file.all("label"));
  const parts = file.all("video").map((video): ImportPart => {
    const tracks = file.ofVideo("track", video.key);
    const occupied = union(tracks.flatMap(({ spans }) => spans));
    const pictures = video.path === null ? null : resolve(dirname(path), video.path);
    return {
      ...video,
      record: video,
      pictures,
      ids: new Set(tracks.map(({ id }) => id)),
      tracks: tracks.length,
      boxes: tracks.reduce((sum, { spans }) => sum + countFrames(spans), 0),
      extent: occupied.length > 0 ? { first: occupied[0]!.first, last: occupied.at(-1)!.last } : null,
      reach: video,
      boxesAt: (frame) =>
        frameBoxes({ video, labels, read: file.read }, tracks, frame).map(({ track, box }) => ({
          ...box,
          id: track.id,
        })),
      addTo: (draft, placing) => importProjectVideo(draft, file, video.key, placing),
    };
  });
  return { format: "project", pixelOrigin: 0, parts, notes: [], close: () => file.close() };
}
