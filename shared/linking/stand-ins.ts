import { iou } from "../box.ts";
import type { LinkedBox, LinkedTrack } from "../detection.ts";

const SAME_PLACE_IOU = 0.3;

/**
 * The tracks that mostly lie on the bridged boxes of longer ones. Each is the same object, boxed so
 * differently during an occlusion that the longer track passed it by.
 */
export function standInsAmong(tracks: LinkedTrack[]): Set<LinkedTrack> {
  const bridges = new Map<number, { box: LinkedBox; track: LinkedTrack }[]>();
  for (const track of tracks)
    for (const box of track.boxes) {
      if (!box.bridged) continue;
      if (!bridges.has(box.frame)) bridges.set(box.frame, []);
      bridges.get(box.frame)!.push({ box, track });
    }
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
