import { iou } from "../box.ts";
import type { LinkedTrack } from "../detection.ts";
import { groupBy } from "../group-by.ts";

const SAME_PLACE_IOU = 0.3;

/**
 * The tracks that mostly lie on the bridged boxes of longer ones. Each is the same object, boxed so
 * differently during an occlusion that the longer track passed it by.
 */
export function standInsAmong(tracks: LinkedTrack[]): Set<LinkedTrack> {
  const bridges = groupBy(
    tracks.flatMap((track) => track.boxes.filter(({ bridged }) => bridged).map((box) => ({ box, track }))),
    ({ box }) => box.frame,
  );
  const standIns = tracks.filter(({ label, boxes }) => {
    const doubled = boxes.filter((own) =>
      bridges
        .get(own.frame)
        ?.some(
          ({ box, track }) =>
            track.label === label && track.boxes.length > boxes.length && iou(own, box) > SAME_PLACE_IOU,
        ),
    );
    return doubled.length >= boxes.length / 2;
  });
  return new Set(standIns);
}
