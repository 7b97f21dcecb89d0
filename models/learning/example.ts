import type { Point } from "../../shared/box.ts";
import type { LabelledBox } from "../../shared/learning/lesson.ts";
import type { Picture } from "../../shared/video.ts";

/** A picture in which every object has a box: a complete frame, or a view that is made from such frames. */
export interface Example {
  picture: Picture;
  objects: LabelledBox[];
  /** False where something without a box may be, which must not be learned as background. */
  isKnown(point: Point): boolean;
}
