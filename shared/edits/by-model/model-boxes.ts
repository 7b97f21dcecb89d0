import { rounded } from "../../box.ts";
import type { LinkedBox } from "../../detection.ts";
import { boxAt } from "../../project/box-at.ts";
import { newBox } from "../../project/chunk.ts";
import type { Anchor, Track } from "../../project/records.ts";
import { oneFrame, union } from "../../range.ts";
import type { Draft } from "../draft.ts";
import { join, pathOf, without } from "../paths.ts";
import { withPath } from "../track-writing.ts";

export const toTrackBox = (box: LinkedBox) =>
  newBox(
    { ...rounded(box), frame: box.frame },
    box.bridged ? "interpolated" : "tracked",
    Math.round(box.score * 1000) / 1000,
  );

/** The track with a model's boxes in place of those on the `cleared` frames. What a person said of a frame stays. */
export function withModelBoxes(
  draft: Draft,
  track: Track,
  boxes: readonly LinkedBox[],
  cleared: readonly Anchor[] = boxes,
  doubts: number[] = [],
): Track {
  const written = boxes.map((box) => {
    const { occluded = false, ignore = false, visibility = null } = boxAt(track, box.frame, draft.read) ?? {};
    return { ...toTrackBox(box), occluded, ignore, visibility };
  });
  const rest = without(draft, track, union(cleared.map(({ frame }) => oneFrame(frame))));
  return { ...withPath(track, join([rest, { ...pathOf(draft, written), doubts }])), states: track.states };
}
