import type { NamedValue } from "../../project/records.ts";
import { UserError } from "../../user-error.ts";
import { classOf, rowOf } from "./coco-annotation.ts";
import type { Facts, Files, Part } from "../format.ts";
import { jsonReader } from "../text/json-reader.ts";
import { type JsonObject, namedValues, numberOf, textOf } from "../text/json-values.ts";
import { MAX_FRAMES } from "../reading/limits.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { folderOf, sequenceNameOf, stemOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { grouped, lineError, quote } from "../text/wording.ts";

interface Image {
  video: string | undefined;
  fileName: string;
  /** TAO's place in the video, from 0. */
  index?: number;
  /** COCO-video's, which MMTracking counts from 0 and ByteTrack from 1. */
  frameId?: number;
  width?: number;
  height?: number;
}

/** Gives each image its frame, from 1. */
function numberFrames(images: Image[], reading: Reading): Map<Image, number> {
  if (images.every(({ index }) => index !== undefined))
    return new Map(images.map((one) => [one, one.index! + 1]));
  if (images.every(({ frameId }) => frameId !== undefined)) {
    const first = images.some(({ frameId }) => frameId === 0) ? 0 : 1;
    reading.note(`Frames were taken from frame_id, counting from ${first}.`);
    return new Map(images.map((one) => [one, one.frameId! + 1 - first]));
  }
  reading.note("The images have no frame numbers, so they were counted in the order of their names.");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const [ordered, counts] = [
    images.toSorted((a, b) => compare(a.fileName, b.fileName)),
    new Map<unknown, number>(),
  ];
  return new Map(
    ordered.map((one) => [one, counts.set(one.video, (counts.get(one.video) ?? 0) + 1).get(one.video)!]),
  );
}

/** Reads COCO-video and TAO, whose lists may come in any order. */
export async function readCoco(path: string, files: Files, reading: Reading): Promise<Part[]> {
  const shown = files.shown(path);
  // Until all is read, a row's frame is its image's place in `imageKeys`, and its label its category's ID.
  const waiting = new PackedRows();
  const imageKeys: string[] = [];
  const images = new Map<string, Image>();
  const categories = new Map<string, string | null>();
  const videos = new Map<string | undefined, Facts>();
  const tracks: { video?: string; id: number; attributes: readonly NamedValue[] }[] = [];

  function readEntry(entry: JsonObject, list: string, line: number): void {
    const key = textOf(entry.id) ?? "";
    const [width, height] = [numberOf(entry.width), numberOf(entry.height)];
    if (list === "annotations") {
      const row = rowOf(
        entry,
        (problem) => lineError(shown, line, `annotation ${quote(key)} ${problem}`),
        reading,
      );
      const image = textOf(entry.image_id) ?? "";
      row.frame = imageKeys.at(-1) === image ? imageKeys.length - 1 : imageKeys.push(image) - 1;
      row.label = textOf(entry.category_id) ?? null;
      reading.countRows();
      waiting.push(row, line);
    } else if (list === "images") {
      if (images.has(key))
        throw lineError(shown, line, `two images have the ID ${quote(key)}. Give one another.`);
      if (images.size >= MAX_FRAMES)
        throw lineError(shown, line, `over the limit of ${grouped(MAX_FRAMES)} images.`);
      const [index, frameId] = [numberOf(entry.frame_index), numberOf(entry.frame_id)];
      const [video, fileName] = [textOf(entry.video_id), textOf(entry.file_name) ?? key];
      images.set(key, { video, fileName, index, frameId, width, height });
    } else if (list === "categories") {
      const label = reading.label(textOf(entry.name) ?? "");
      if (label) label.motClass ??= classOf(entry);
      categories.set(key, label?.name ?? null);
    } else if (list === "videos") {
      reading.countSequence();
      const name = textOf(entry.name ?? entry.file_name) || `video ${key}`;
      videos.set(key, { name, width, height, fps: numberOf(entry.fps), frames: numberOf(entry.length) });
    } else if (list === "tracks") {
      const [id, attributes] = [
        numberOf(entry.mot_instance_id ?? entry.id),
        reading.shared(namedValues(entry.attributes)),
      ];
      if (id !== undefined && attributes) tracks.push({ video: textOf(entry.video_id), id, attributes });
    }
  }
  await files.feed(path, jsonReader(shown, 2, readEntry));
  if (images.size === 0)
    throw new UserError(
      `${shown} has no list of images, so it is not COCO-video or TAO. Is this the right file?`,
    );

  const frames = numberFrames([...images.values()], reading);
  const format = images.values().next().value!.index === undefined ? "coco" : "tao";
  const parts = new Map<
    string | undefined,
    { part: Part; rows: PackedRows; attributes: Map<number, readonly NamedValue[]> }
  >();
  for (const image of images.values()) {
    if (!parts.has(image.video)) {
      if (!videos.has(image.video)) reading.countSequence();
      const name = image.video === undefined ? sequenceNameOf(path) : `video ${image.video}`;
      const listed = videos.get(image.video);
      const stated = {
        name,
        ...listed,
        width: listed?.width ?? image.width,
        height: listed?.height ?? image.height,
      };
      const [rows, attributes] = [new PackedRows(), new Map<number, readonly NamedValue[]>()];
      const pictures = picturesOf(path, image.fileName);
      const part: Part = {
        stated,
        format,
        pictures,
        firstFrame: 1,
        fileOf: () => shown,
        rows: () => rows,
        trackAttributes: attributes,
      };
      parts.set(image.video, { part, rows, attributes });
    }
    const [{ part }, frame] = [parts.get(image.video)!, frames.get(image)!];
    part.stated.frames = Math.max(part.stated.frames ?? 0, frame);
    if (frame > (part.lastImage?.frame ?? 0)) part.lastImage = { frame, stem: stemOf(image.fileName) };
  }
  for (const { video, id, attributes } of tracks) parts.get(video)?.attributes.set(id, attributes);

  for (let index = 0; index < waiting.length; index++) {
    const row = waiting.at(index);
    const [key, line] = [imageKeys[row.frame]!, waiting.lineAt(index)];
    const image = images.get(key);
    if (!image)
      throw lineError(shown, line, `an annotation is of image ${quote(key)}, which is not listed. Add it.`);
    if (row.label !== null && !categories.get(row.label)) {
      reading.note("Categories that the file does not name are called by their numbers.");
      categories.set(row.label, reading.labelName(`category ${row.label}`));
    }
    row.frame = frames.get(image)!;
    row.label = categories.get(row.label!) ?? null;
    row.motClass ??= row.label === null ? null : reading.label(row.label)!.motClass;
    parts.get(image.video)!.rows.push(row, line);
  }
  return [...parts.values()].map(({ part }) => part);
}

/** A file's own words must not lead out of its folder. */
function picturesOf(path: string, imageName: string): string[] {
  const [folder, inner] = [folderOf(path), folderOf(imageName)];
  if (inner === "" || /(^|[/\\])\.\.|^\/|:/.test(inner)) return [];
  const subset = stemOf(path).replace(/^instances_/, "");
  return [folder, `${folder}/frames`, `${folderOf(folder)}/images/${subset}`].map(
    (root) => `${root}/${inner}`,
  );
}
