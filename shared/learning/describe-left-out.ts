import { count } from "../edits/wording.ts";
import type { DetectionScore } from "./score-detections.ts";

export const describeLeftOut = ({
  frame,
  ap50,
  found,
  objects,
  false: wrong,
}: DetectionScore & { frame: number }): string =>
  `On frame ${frame}, before learning from it: AP50 ${Math.round(100 * ap50)}, with ${found} of ${count(objects, "object")} found and ${wrong} false.`;
