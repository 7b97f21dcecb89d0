import type { Box } from "../box.ts";
import type { NamedValue } from "../project/records.ts";

/** One box of an annotation file. Every format reads to these and writes from them. */
export interface Row extends Box {
  frame: number;
  /** Null for a box that belongs to no track. */
  id: number | null;
  /** Null where the file gives none, as for every field below. */
  score: number | null;
  label: string | null;
  motClass: number | null;
  /** The share of the object that can be seen, 0 to 1; -1 where the file has the column and says "unknown". */
  visibility: number | null;
  /** Kept in the file but not scored: MOT's flag 0. */
  ignore: boolean;
  occluded?: boolean;
  /** True where a person set the box, and false where it lies between two such. Absent in dense formats. */
  keyframe?: boolean;
  /** Those that hold for this box alone. Rows may share one list. */
  attributes?: readonly NamedValue[];
}

/** A box about which nothing else is known yet. */
export const newRow = (frame: number, id: number | null, box: Box, label: string | null): Row => ({
  frame,
  id,
  x: box.x,
  y: box.y,
  width: box.width,
  height: box.height,
  score: null,
  visibility: null,
  label,
  motClass: null,
  ignore: false,
  occluded: undefined,
  keyframe: undefined,
  attributes: undefined,
});
