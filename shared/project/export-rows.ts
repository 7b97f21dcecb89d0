import { sample, type Selection } from "../exchange/selection.ts";
import { readStates, type State } from "../exchange/states.ts";
import type { LabelledRow } from "../formats/annotations.ts";
import { isDistractor, motClassFor } from "../formats/mot/mot-classes.ts";
import { intersect, union } from "../range.ts";
import { chunksAt } from "./box-at.ts";
import { boxOfChunk, indexInChunk, type ReadChunk, type TrackBox } from "./chunk.ts";
import { estimateVisibility, frameBoxes, type PlacedBox } from "./frame-boxes.ts";
import { motClasses } from "./labels.ts";
import { byKey, type ProjectState } from "./record-set.ts";
import type { Label, Track, Video } from "./records.ts";
import { indexByFrame } from "./track-facts.ts";

/** An occluded box whose visibility nobody set is at most this visible, whatever its neighbours suggest. */
const OCCLUDED_VISIBILITY = 0.5;

export interface FrameRows {
  frame: number;
  rows: LabelledRow[];
  /** How many of them got an estimated visibility. */
  estimated: number;
}

/**
 * A video's boxes, by ID, for each selected frame that a track reaches, under that frame's new number.
 * They are as they are now: edits made while they are consumed do not show.
 */
export function exportRows(
  project: ProjectState,
  video: Video,
  withVisibility: boolean,
  selection: Selection = {},
): Iterable<FrameRows> {
  const tracks = project.ofVideo("track", video.key).sort((a, b) => a.id - b.id);
  const tracksAt = indexByFrame(tracks);
  const occupied = intersect(union(tracks.flatMap(({ spans }) => spans)), [{ first: 1, last: video.frames }]);
  const sampling = sample(video, selection);
  const labels = byKey(project.all("label"));
  const named = new Map([...labels.values()].map((label) => [label.name, label]));
  const classes = motClasses([...labels.values()]);
  const chosen = new Set(selection.labels ?? labels.keys());
  const readers = new Map(tracks.map((track) => [track, { stateAt: readStates(track), last: {} as State }]));

  function rowOf({ track, box }: PlacedBox, frame: number): LabelledRow | null {
    const reader = readers.get(track)!;
    const [before, state] = [reader.last, reader.stateAt(box.frame)];
    reader.last = state;
    const { otherClass, attributes } = state;
    const label = (typeof otherClass === "string" && named.get(otherClass)) || labels.get(track.label)!;
    if (!chosen.has(label.key)) return null;
    const motClass = typeof otherClass === "number" ? otherClass : classes.get(label.key)!;
    // A tool that keeps only keyframes must be able to work such a box out again, with its attributes.
    const isBetween =
      sampling.isWhole && !label.clipped && state === before && isDerived(track, box, project.read);
    return {
      frame,
      id: track.id,
      x: box.x,
      y: box.y,
      width: box.width,
      height: box.height,
      score: box.score,
      label: label.name,
      motClass,
      visibility: box.visibility,
      // An imported flag is the file's own word, and so is a class that its labels file gave another name.
      ignore:
        box.ignore ||
        (box.source !== "imported" && isDistractor(motClass) && motClassFor(label.name) === motClass),
      occluded: box.occluded || undefined,
      keyframe: isBetween ? false : box.source === "drawn" || undefined,
      attributes,
    };
  }

  return (function* () {
    for (const { first, last } of occupied.map((range) => sampling.within(range)))
      for (let frame = first; frame <= last; frame++) {
        const source = sampling.sourceOf(frame);
        // Boxes of labels that are left out still hide others.
        const placed = frameBoxes({ video, labels, read: project.read }, tracksAt(source), source);
        const result: FrameRows = { frame, rows: [], estimated: 0 };
        for (const item of placed) {
          const row = rowOf(item, frame);
          if (!row) continue;
          result.rows.push(row);
          if (row.visibility !== null || !withVisibility) continue;
          row.visibility = likelyVisibility(item.box, labels.get(item.track.label)!, placed, video);
          result.estimated++;
        }
        yield result;
      }
  })();
}

function likelyVisibility(box: TrackBox, label: Label, others: PlacedBox[], video: Video): number {
  const estimate = label.extent === "visible" ? 1 : estimateVisibility(box, others, video);
  return Math.round(Math.min(estimate, box.occluded ? OCCLUDED_VISIBILITY : 1) * 1000) / 1000;
}

/** An interpolated box may also be a stored one, at a cut or where a model bridged a gap. */
function isDerived(track: Track, { source, frame }: TrackBox, read: ReadChunk): boolean {
  if (source !== "interpolated") return false;
  const chunk = read(chunksAt(track, frame).at(-1)!.key);
  return boxOfChunk(chunk, indexInChunk(chunk, frame)).frame !== frame;
}
