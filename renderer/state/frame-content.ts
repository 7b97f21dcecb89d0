import { centre, type Point } from "../../shared/box.ts";
import { chunksIn } from "../../shared/edits/paths.ts";
import { gapAt } from "../../shared/edits/span-edits.ts";
import { boxAt, chunksAt, frameBefore, frameFrom } from "../../shared/project/box-at.ts";
import { frameBoxes, type PlacedBox } from "../../shared/project/frame-boxes.ts";
import type { ChunkRef, Key, Track } from "../../shared/project/records.ts";
import { rangeAt, union } from "../../shared/range.ts";
import { hasChunks, readChunk } from "./chunks.ts";
import { tracksOf, type Scene } from "./scene.ts";
import type { State } from "./store.ts";

const TRAIL_SECONDS = 2;
const TRAIL_POINTS = 20;

export interface FrameContent {
  boxes: PlacedBox[];
  /** Where the one selected track would be, in a frame where it has no box. Across a gap, it previews the fill. */
  ghost: PlacedBox | null;
  trails: { track: Track; points: Point[] }[];
}

/** What the stage draws over a frame, or the chunks that must be fetched before that can be said. */
export function frameContent(
  state: State,
  scene: Scene,
  frame: number,
): FrameContent | { missing: ChunkRef[] } {
  const hidden = new Set<Key>(state.hidden);
  const tracks = scene
    .tracksNear(frame)
    .filter((track) => !hidden.has(track.key) && rangeAt(track.spans, frame));
  const [selected] = state.selection.length === 1 ? tracksOf(scene, state.selection) : [];
  const ghost =
    selected && !hidden.has(selected.key) && !rangeAt(selected.spans, frame)
      ? ghostOf(selected, frame)
      : null;
  const step = Math.max(1, Math.round((scene.video.fps * TRAIL_SECONDS) / TRAIL_POINTS));
  const trailFrames = state.settings.trails
    ? Array.from({ length: TRAIL_POINTS + 1 }, (_, index) => frame - index * step)
    : [];
  const trailStart = trailFrames.at(-1) ?? frame;

  const needed = tracks.flatMap((track) => [
    ...chunksAt(track, frame),
    ...(trailStart < frame
      ? [...chunksIn(track, { first: trailStart, last: frame }), ...chunksAt(track, trailStart)]
      : []),
  ]);
  if (ghost) needed.push(...chunksAt(ghost.path, ghost.frame));
  if (!hasChunks(needed)) return { missing: needed };
  return {
    boxes: frameBoxes({ ...scene, read: readChunk }, tracks, frame),
    ghost: selected && ghost ? { track: selected, box: boxAt(ghost.path, ghost.frame, readChunk)! } : null,
    trails: (state.settings.trails ? tracks : []).map((track) => {
      const { first } = rangeAt(track.spans, frame)!;
      return {
        track,
        points: trailFrames
          .filter((past) => past >= first)
          .map((past) => centre(boxAt(track, past, readChunk)!)),
      };
    }),
  };
}

/** Where to read the box that a track has in a frame, or would have if it reached there. */
export function ghostOf(track: Track, frame: number): { path: Track; frame: number } {
  if (rangeAt(track.spans, frame)) return { path: track, frame };
  const gap = gapAt(track, frame);
  if (gap) return { path: { ...track, spans: union([...track.spans, gap]) }, frame };
  return { path: track, frame: (frameBefore(track, frame) ?? frameFrom(track, frame))! };
}
