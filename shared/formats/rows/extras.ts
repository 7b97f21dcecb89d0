import type { AttributeValue, NamedValue } from "../../project/records.ts";
import type { Reading } from "../reading/reading.ts";
import type { Row } from "../row.ts";
import { isClass, visibilityProblem } from "./row-problems.ts";

export const EXTRAS = ["ignored", "occluded", "visibility", "score", "mot_class"];

/**
 * What a row has beyond its box, as attributes, for formats that have no field for it.
 * `ignored` and `visibility` are the names that CVAT gives them when it reads MOT.
 */
export function extrasOf(row: Row, impliedClass: number | null): NamedValue[] {
  const extras: NamedValue[] = [];
  if (row.ignore) extras.push({ name: "ignored", value: true });
  if (row.occluded) extras.push({ name: "occluded", value: true });
  if (row.visibility !== null) extras.push({ name: "visibility", value: row.visibility });
  if (row.score !== null) extras.push({ name: "score", value: row.score });
  if (row.motClass !== null && row.motClass !== impliedClass)
    extras.push({ name: "mot_class", value: row.motClass });
  return extras;
}

/** Puts an attribute in the row's own field for it. False where there is none, or the value does not suit it. */
export function liftExtra(row: Row, name: string, value: unknown): boolean {
  if (name === "ignored" && typeof value === "boolean") row.ignore ||= value;
  else if (name === "occluded" && typeof value === "boolean") row.occluded ||= value;
  else if (name === "visibility" && typeof value === "number" && !visibilityProblem(value))
    row.visibility = value;
  else if (name === "score" && typeof value === "number") row.score = value;
  else if (name === "mot_class" && isClass(value)) row.motClass = value;
  else return false;
  return true;
}

export function setAttributes(row: Row, attributes: NamedValue[], reading: Reading): void {
  row.attributes = reading.shared(attributes.filter(({ name, value }) => !liftExtra(row, name, value)));
}

/** For formats whose attributes are all text. A number that would not be written back the same, as 007, is text. */
export function valueOf(text: string): AttributeValue {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d+)?$/.test(text) ? Number(text) : text;
}
