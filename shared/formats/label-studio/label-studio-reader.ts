import type { NamedValue } from "../../project/records.ts";
import { UserError } from "../../user-error.ts";
import { liftExtra } from "../rows/extras.ts";
import type { Facts, Files, Part } from "../format.ts";
import { inPixels, needSize, ROTATED, upright } from "../rows/geometry.ts";
import {
  isObject,
  isSet,
  type JsonObject,
  namedValues,
  numberOf,
  objectsIn,
  shownValue,
  textOf,
} from "../text/json-values.ts";
import { jsonReader } from "../text/json-reader.ts";
import { fillTrack, type Waypoint } from "../rows/keyframes.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { sequenceNameOf, stemOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { newRow } from "../row.ts";
import { lineError } from "../text/wording.ts";

/** Label Studio keeps the ID that a region came with, so a track's number can travel in it. */
export const regionId = (id: number | null, part: number): string =>
  `track-${id}${part > 1 ? `-${part}` : ""}`;
const REGION_ID = /^track-(\d{1,15})(-\d+)?$/;

interface Region {
  id: number | undefined;
  score: number | null;
  /** With `sequence`, `labels` and `framesCount`. */
  value: JsonObject;
  line: number;
}

function regionsOf(results: JsonObject[], line: number, reading: Reading): Region[] {
  return results.flatMap((result) => {
    const value = isObject(result.value) ? result.value : result;
    const type = textOf(result.type)?.trim().toLowerCase() || "videorectangle";
    if (type !== "videorectangle" || !Array.isArray(value.sequence)) {
      reading.skip(type);
      return [];
    }
    const id = numberOf(REGION_ID.exec(textOf(result.id) ?? "")?.[1]);
    return [{ id, score: numberOf(result.score) ?? null, value, line }];
  });
}

/** The results of a task as JSON or JSON-MIN has it, or of one annotation or prediction. Null for anything else. */
function resultsOf(task: JsonObject, reading: Reading): JsonObject[] | null {
  if (Array.isArray(task.result)) return objectsIn(task.result);
  const made = objectsIn(task.annotations ?? task.completions).filter((one) => !isSet(one.was_cancelled));
  const choices = made.length > 0 ? made : objectsIn(task.predictions);
  if (choices.length > 1)
    reading.note("Where a task has several annotations or predictions, the first was read.");
  if (choices.length > 0 || isObject(task.data)) return objectsIn(choices[0]?.result);
  const minimal = Object.values(task)
    .flatMap(objectsIn)
    .filter(({ sequence }) => Array.isArray(sequence));
  return minimal.length > 0 || "annotation_id" in task ? minimal : null;
}

function factsOf(task: JsonObject, regions: Region[], name: string): Facts {
  const data = isObject(task.data) ? task.data : task;
  const address = textOf(data.video ?? data.video_url) ?? "";
  const { framesCount, duration } = regions[0]?.value ?? {};
  // Label Studio puts eight digits before the name of an upload.
  const ofFile = stemOf(address.split(/[?&]/).findLast((piece) => /\.\w+$/.test(piece)) ?? "").replace(
    /^[0-9a-f]{8}-/,
    "",
  );
  return {
    name: (data.frames === undefined ? ofFile : address) || name,
    frames: numberOf(data.frames ?? framesCount),
    width: numberOf(data.width),
    height: numberOf(data.height),
    fps: numberOf(data.fps) ?? Math.round((1000 * Number(framesCount)) / Number(duration)) / 1000,
  };
}

function partOf(stated: Facts, regions: Region[], shown: string, reading: Reading): Part {
  reading.countSequence();
  const trackAttributes = new Map<number, readonly NamedValue[]>();
  function rowsOf(known: Facts): PackedRows {
    const rows = new PackedRows();
    if (regions.length === 0) return rows;
    const size = needSize(known, shown);
    if (known.frames && stated.frames && Math.abs(known.frames - stated.frames) > 1)
      reading.note(
        `Label Studio counted ${stated.frames} frames, and the video has ${known.frames}. If its frameRate was not the video's, the boxes are on the wrong frames.`,
      );
    let lastId = regions.reduce((most, { id = 0 }) => Math.max(most, id), 0);
    if (regions.some(({ id }) => id === undefined))
      reading.note("Label Studio has no track IDs, so tracks were numbered in order.");

    for (const { id = ++lastId, score, value, line } of regions) {
      const names: unknown[] = Array.isArray(value.labels) ? value.labels : [];
      if (names.length > 1) reading.note("Where a track has several labels, the first was taken.");
      const label = reading.labelName(textOf(names[0]) ?? "");
      const attributes = reading.shared(namedValues(value.attributes));
      if (attributes) trackAttributes.set(id, attributes);
      const waypoints = objectsIn(value.sequence).map((item): Waypoint => {
        const [frame, x, y, width, height] = ["frame", "x", "y", "width", "height"].map((key) => {
          const number = numberOf(item[key]);
          if (number !== undefined) return number;
          throw lineError(
            shown,
            line,
            `${key} is ${shownValue(item[key])} in a keyframe of track ${id}. Use a number.`,
          );
        }) as [number, number, number, number, number];
        const [box, rotation] = [inPixels({ x, y, width, height }, size, 100), numberOf(item.rotation)];
        if (rotation) reading.note(ROTATED);
        const row = newRow(frame, id, rotation ? upright(box, rotation, box) : box, label);
        row.score = score;
        row.motClass = numberOf(value.mot_class) ?? null;
        row.keyframe = !isSet(item.auto);
        row.attributes = reading.shared(namedValues(item.attributes));
        for (const key in item) liftExtra(row, key, numberOf(item[key]) ?? item[key]);
        return { row, line, present: true, continues: isSet(item.enabled ?? true) };
      });
      const lastFrame = Math.min(numberOf(value.framesCount) ?? Infinity, known.frames ?? Infinity);
      fillTrack(waypoints, { lastFrame: lastFrame < Infinity ? lastFrame : 0, step: 1 }, rows, reading);
    }
    return rows;
  }
  return { stated, firstFrame: 1, fileOf: () => shown, rows: rowsOf, trackAttributes };
}

/** Reads a list of tasks, predictions or bare results, or one task. */
export async function readLabelStudio(path: string, files: Files, reading: Reading): Promise<Part[]> {
  const [shown, name] = [files.shown(path), sequenceNameOf(path)];
  const parts: Part[] = [];
  const bare: Region[] = [];

  function readEntry(entry: JsonObject, _key: string, line: number): void {
    if (isObject(entry.value)) {
      reading.countRows();
      return void bare.push(...regionsOf([entry], line, reading));
    }
    const results = resultsOf(entry, reading);
    if (!results)
      throw lineError(shown, line, "this is not a task of Label Studio's. Is this the right file?");
    const regions = regionsOf(results, line, reading);
    parts.push(partOf(factsOf(entry, regions, name), regions, shown, reading));
  }

  await files.feed(path, jsonReader(shown, 0, readEntry));
  if (bare.length > 0) parts.push(partOf(factsOf({}, bare, name), bare, shown, reading));
  if (parts.length === 0)
    throw new UserError(`${shown} has no task and no video rectangle. Is this the right file?`);
  return parts;
}
