import { looksOf, type Sighting } from "../../linking/sighting.ts";
import type { TrackBox } from "../../project/chunk.ts";
import type { Track } from "../../project/records.ts";
import { lookOf, paceOf, strideOf } from "../scene/sample.ts";
import { detectionOf, type Setting } from "../scene/scene.ts";

/** A track's boxes in the linker's terms, each by itself, for comparing tracks that share no stretch. */
export function portraitOf(
  track: Track,
  boxes: readonly TrackBox[],
  { video, coloursOf }: Setting,
): Sighting[] {
  const frames = boxes.map((box) => ({
    frame: box.frame,
    detections: [detectionOf(box, track, coloursOf(box))],
  }));
  return looksOf(frames, { ...video, fps: paceOf(video) }).map((look) => {
    look.index = lookOf(look.frame, strideOf(video));
    return look.sightings[0]!;
  });
}
