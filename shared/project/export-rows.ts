import { isDistractor, motClassFor } from "../formats/mot-classes.ts";
import type { Row } from "../formats/row.ts";
import { holds, intersect, union } from "../range.ts";
import { estimateVisibility, frameBoxes } from "./frame-boxes.ts";
import { CLASS_ATTRIBUTE, motClasses } from "./labels.ts";
import { byKey, ofVideo, type ProjectState } from "./record-set.ts";
import type { Video } from "./records.ts";
import { indexByFrame } from "./track-facts.ts";

/** An occluded box whose visibility nobody set is at most this visible, whatever its neighbours suggest. */
const OCCLUDED_VISIBILITY = 0.5;

export interface FrameRows {
  frame: number;
  rows: Row[];
  /** How many of them got an estimated visibility. */
  estimated: number;
}

/** A video's boxes, frame by frame and by ID, as they are now: edits made while it is consumed do not show. */
export function exportRows(
  project: ProjectState,
  video: Video,
  withVisibility: boolean,
): Iterable<FrameRows> {
  const tracks = ofVideo(project, "track", video.key).sort((a, b) => a.id - b.id);
  const tracksAt = indexByFrame(tracks);
  const occupied = intersect(union(tracks.flatMap(({ spans }) => spans)), [{ first: 1, last: video.frames }]);
  const labels = byKey(project.all("label"));
  const classes = motClasses([...labels.values()]);

  return (function* () {
    for (const { first, last } of occupied)
      for (let frame = first; frame <= last; frame++) {
        const placed = frameBoxes({ video, labels, read: project.read }, tracksAt(frame), frame);
        let estimated = 0;
        const rows = placed.map(({ track, box }): Row => {
          const label = labels.get(track.label)!;
          const state = track.states.find((other) => other.name === CLASS_ATTRIBUTE && holds(other, frame));
          const motClass = state ? Number(state.value) : classes.get(track.label)!;
          let { visibility } = box;
          if (visibility === null && withVisibility) {
            const estimate = label.extent === "visible" ? 1 : estimateVisibility(box, placed, video);
            visibility = Math.round(Math.min(estimate, box.occluded ? OCCLUDED_VISIBILITY : 1) * 1000) / 1000;
            estimated++;
          }
          // An imported flag is the file's own word, and so is a class that its labels file gave another name.
          const ignore =
            box.ignore ||
            (box.source !== "imported" && isDistractor(motClass) && motClassFor(label.name) === motClass);
          const { x, y, width, height, score } = box;
          return {
            frame,
            id: track.id,
            x,
            y,
            width,
            height,
            score,
            label: label.name,
            motClass,
            visibility,
            ignore,
          };
        });
        yield { frame, rows, estimated };
      }
  })();
}
