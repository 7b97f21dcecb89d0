import type { Dataset } from "../annotations.ts";
import { readCoco } from "./coco-reader.ts";
import { eachFile, type Format } from "../format.ts";
import { asObject } from "../text/json-values.ts";
import { decimal, padded, tidy } from "../rows/numbers.ts";

const imageName = (name: string, frame: number) => `${name}/${padded(frame)}.jpg`;

/** One entry to a line, which keeps a large file open to `grep` and to a message's line number. */
function* list(name: string, entries: Iterable<string>, end = ","): Iterable<string> {
  let separator = "\n";
  yield `"${name}":[`;
  for (const entry of entries) {
    yield separator + entry;
    separator = ",\n";
  }
  yield `\n]${end}\n`;
}

function* lines({ labels, sequences }: Dataset, isTao: boolean): Iterable<string> {
  const categories = new Map(labels.map((label, index) => [label.name, { ...label, id: index + 1 }]));
  const tracks: string[] = [];
  // TrackEval needs these two lists. With both empty, it scores the categories that a video has.
  const taoOnly = isTao ? { neg_category_ids: [], not_exhaustive_category_ids: [] } : {};

  function* images(): Iterable<string> {
    let id = 0;
    for (const [index, { name, frames, width, height }] of sequences.entries())
      for (let frame = 1; frame <= frames; frame++) {
        const place = {
          video_id: index + 1,
          frame_id: frame - 1,
          ...(isTao && { frame_index: frame - 1, video: name }),
        };
        yield JSON.stringify({ id: ++id, file_name: imageName(name, frame), width, height, ...place });
      }
  }

  /** Readers of both formats take a track's number to be unique in the file, so later videos' go on from the last. */
  function* annotations(): Iterable<string> {
    let [id, firstImage, firstTrack] = [0, 0, 0];
    for (const [index, { frames, rows, trackAttributes }] of sequences.entries()) {
      const seen = new Set<number | null>([null]);
      let nextTrack = firstTrack;
      for (const row of rows) {
        const category = categories.get(row.label)!;
        const track = row.id === null ? -1 : firstTrack + row.id;
        const ownId = firstTrack > 0 && row.id !== null ? row.id : undefined;
        if (!seen.has(row.id)) {
          seen.add(row.id);
          nextTrack = Math.max(nextTrack, track + 1);
          const attributes = asObject(trackAttributes.get(row.id!));
          tracks.push(
            JSON.stringify({
              id: track,
              category_id: category.id,
              video_id: index + 1,
              mot_instance_id: ownId,
              attributes,
            }),
          );
        }
        const box = `${decimal(row.x)},${decimal(row.y)},${decimal(row.width)},${decimal(row.height)}`;
        let entry =
          `{"id":${++id},"image_id":${firstImage + row.frame},"video_id":${index + 1},"category_id":${category.id},` +
          `"instance_id":${track},"track_id":${track},"bbox":[${box}],"area":${tidy(row.width * row.height)},` +
          // pycocotools leaves out only what is a crowd.
          (row.ignore ? `"iscrowd":1,"ignore":true` : `"iscrowd":0`);
        if (!isTao) entry += `,"segmentation":[]`;
        if (ownId !== undefined) entry += `,"mot_instance_id":${ownId}`;
        if (row.motClass !== category.motClass) entry += `,"mot_class_id":${row.motClass}`;
        if (row.score !== null) entry += `,"score":${row.score}`;
        if (row.visibility !== null) entry += `,"visibility":${row.visibility}`;
        if (row.occluded) entry += `,"occluded":true`;
        // Datumaro and CVAT look for the track among the attributes.
        const attributes = {
          ...asObject(row.attributes),
          track_id: isTao || row.id === null ? undefined : track,
        };
        if (!isTao || row.attributes?.length) entry += `,"attributes":${JSON.stringify(attributes)}`;
        yield `${entry}}`;
      }
      firstImage += frames;
      firstTrack = nextTrack;
    }
  }

  const videos = sequences.map(({ name, width, height, fps, frames }, index) =>
    JSON.stringify({ id: index + 1, name, width, height, fps, length: frames, ...taoOnly }),
  );
  const named = [...categories.values()].map(({ id, name, motClass }) =>
    JSON.stringify({ id, name, mot_class_id: motClass }),
  );
  yield `{"info":{},"licenses":[],\n`;
  yield* list("categories", named);
  yield* list("videos", videos);
  yield* list("images", images());
  yield* list("annotations", annotations());
  yield* list("tracks", tracks, "}");
}

const common = { read: eachFile(readCoco), lacks: [] };

/** Laid out as Datumaro and CVAT look for it. */
export const coco: Format = {
  ...common,
  write: (dataset) => [
    { path: "annotations/instances_default.json", text: lines(dataset, false) },
    // Datumaro refuses a dataset with no such folder.
    { path: "images/.keep", text: "", side: true },
  ],
  looseBoxes: true,
  imagePath: (name, frame) => `images/default/${imageName(name, frame)}`,
};

export const tao: Format = {
  ...common,
  write: (dataset) => [{ path: "annotations.json", text: lines(dataset, true) }],
  looseBoxes: false,
  imagePath: (name, frame) => `frames/${imageName(name, frame)}`,
};
