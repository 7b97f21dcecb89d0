import { centre } from "../../box.ts";
import { setAttributes } from "../rows/extras.ts";
import { ROTATED, upright } from "../rows/geometry.ts";
import { isObject, isSet, type JsonObject, namedValues, numberOf, shownValue } from "../text/json-values.ts";
import { idOrNull } from "../rows/numbers.ts";
import type { Reading } from "../reading/reading.ts";
import { newRow, type Row } from "../row.ts";
import { isClass } from "../rows/row-problems.ts";

/** Attributes with which CVAT describes the box, and not the object. */
const CVAT_OWN = ["track_id", "keyframe", "rotation", "outside"];

/** The annotation's own ID in its video, where the file has numbered tracks across videos too. */
const trackIdOf = (entry: JsonObject): unknown =>
  entry.mot_instance_id ??
  entry.track_id ??
  entry.instance_id ??
  (isObject(entry.attributes) ? entry.attributes.track_id : null) ??
  -1;

export function classOf(entry: JsonObject): number | null {
  const motClass = numberOf(entry.mot_class_id);
  return isClass(motClass) ? motClass : null;
}

/** An annotation as a row, whose frame and label are still to come. */
export function rowOf(entry: JsonObject, fail: (problem: string) => Error, reading: Reading): Row {
  const numbers = Array.isArray(entry.bbox) ? entry.bbox.map(numberOf) : [];
  const [x, y, width, height] = numbers;
  if (
    numbers.length !== 4 ||
    x === undefined ||
    y === undefined ||
    width === undefined ||
    height === undefined
  )
    throw fail(
      `has a bbox that is ${shownValue(entry.bbox)}. It needs four numbers: left, top, width and height.`,
    );
  const id = numberOf(trackIdOf(entry));
  if (id === undefined) throw fail(`has the track ID ${shownValue(trackIdOf(entry))}. Use a whole number.`);
  const row = newRow(0, idOrNull(id), { x, y, width, height }, null);
  row.score = numberOf(entry.score) ?? null;
  row.visibility = numberOf(entry.visibility) ?? null;
  row.motClass = classOf(entry);
  row.ignore = isSet(entry.ignore) || isSet(entry.iscrowd) || numberOf(entry.mot_conf) === 0;
  row.occluded = isSet(entry.occluded);
  if (isObject(entry.attributes)) {
    setAttributes(
      row,
      namedValues(entry.attributes).filter(({ name }) => !CVAT_OWN.includes(name)),
      reading,
    );
    const rotation = numberOf(entry.attributes.rotation);
    if (rotation) Object.assign(row, upright(row, rotation, centre(row)));
    if (rotation) reading.note(ROTATED);
  }
  // TAO repeats each box as a polygon of four corners.
  const { segmentation, keypoints } = entry;
  if (isObject(segmentation) || (Array.isArray(segmentation) && segmentation.flat().length > 8))
    reading.skip("mask");
  if (Array.isArray(keypoints) && keypoints.length > 0) reading.skip("pose");
  return row;
}
