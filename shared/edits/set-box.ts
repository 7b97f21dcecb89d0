import { mix, rounded, type Box } from "../box.ts";
import { boxAt, boxBefore, boxFrom } from "../project/box-at.ts";
import { newBox, type TrackBox } from "../project/chunk.ts";
import type { ChunkRef, Path } from "../project/records.ts";
import { oneFrame, rangeAt, type Range } from "../range.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { labelForDrawing } from "./label-edits.ts";
import { changeBoxes, chunksIn, join, replaceChunks, spanOf, storedBoxes } from "./paths.ts";
import { checkFrame, newTrack, saveEdited, unlocked, withPath } from "./track-writing.ts";

/** How far a correction carries into tracked boxes. Longer mends more drift, and disturbs more good boxes. */
const FADE_SECONDS = 0.5;

/** Tracked boxes this many frames from a correction, or more, stay as they are. */
const fadeFrames = (fps: number): number => Math.max(1, Math.floor(fps * FADE_SECONDS));

export function draw(draft: Draft, { video, label, frame, box }: EditOf<"draw">): Outcome {
  checkFrame(draft, video, frame);
  const path = spanOf(draft, [newBox({ ...box, frame }, "drawn")]);
  const track = newTrack(draft, { video, label: labelForDrawing(draft, label) }, path);
  saveEdited(draft, track, [oneFrame(frame)]);
  return { title: `Drew track ${track.id}`, select: [track.key] };
}

export function setBox(draft: Draft, { track: key, frame, box, thisFrameOnly }: EditOf<"setBox">): Outcome {
  const track = unlocked(draft, key);
  checkFrame(draft, track.video, frame);
  const asKeyframe = (old: TrackBox): TrackBox => ({ ...old, ...box, frame, source: "drawn", score: null });
  const { path, reach } = !rangeAt(track.spans, frame)
    ? addKeyframe(draft, track, frame, asKeyframe, !thisFrameOnly)
    : thisFrameOnly
      ? { path: changeBoxes(draft, track, oneFrame(frame), asKeyframe), reach: oneFrame(frame) }
      : correct(draft, track, frame, asKeyframe, fadeFrames(draft.need("video", track.video).fps));
  saveEdited(draft, withPath(track, path), [reach]);
  return { title: `Set the box of ${track.id} in frame ${frame}`, reach };
}

type Keyframer = (old: TrackBox) => TrackBox;

/** A keyframe where the track has no box joins up with its neighbours, unless the object was said to be outside. */
function addKeyframe(draft: Draft, path: Path, frame: number, asKeyframe: Keyframer, joinUp: boolean) {
  const [before, after] = [boxBefore(path, frame, draft.read), boxFrom(path, frame, draft.read)];
  const keyframe = { ...asKeyframe((before ?? after)!), visibility: null, leaves: false };
  const reach = {
    first: joinUp && before && !before.leaves ? before.frame + 1 : frame,
    last: joinUp && after ? after.frame - 1 : frame,
  };
  const joined = join([path, { ...spanOf(draft, [keyframe]), spans: [reach] }]);
  // Packed with the chunk before it, so that a track drawn by hand is not a chunk for every keyframe.
  const refs = chunksIn(joined, {
    first: Math.max(reach.first - 1, rangeAt(joined.spans, frame)!.first),
    last: frame,
  });
  return { path: replaceChunks(draft, joined, refs, storedBoxes(draft, refs)), reach };
}

function correct(draft: Draft, path: Path, frame: number, asKeyframe: Keyframer, fade: number) {
  const old = boxAt(path, frame, draft.read)!;
  const keyframe = asKeyframe(old);
  const refs = chunksAround(draft, path, frame, fade);
  const boxes = storedBoxes(draft, refs);
  const earlier = carry(boxes.filter((box) => box.frame < frame).reverse(), old, keyframe, fade);
  const later = carry(
    boxes.filter((box) => box.frame > frame),
    old,
    keyframe,
    fade,
  );
  return {
    path: replaceChunks(draft, path, refs, [...earlier.boxes.reverse(), keyframe, ...later.boxes]),
    reach: { first: frame - earlier.frames, last: frame + later.frames } satisfies Range,
  };
}

/** The chunks that a correction can reach: the fade, and on each side the box that interpolation leans on. */
function chunksAround(draft: Draft, path: Path, frame: number, fade: number): ChunkRef[] {
  const refs = chunksIn(path, rangeAt(path.spans, frame)!);
  const hasFirmBox = (ref: ChunkRef, side: number) =>
    storedBoxes(draft, [ref]).some(
      (box) => box.source !== "interpolated" && (box.frame - frame) * side >= fade,
    );
  const first = refs.findLastIndex((ref) => ref.first < frame && hasFirmBox(ref, -1));
  const last = refs.findIndex((ref) => ref.last > frame && hasFirmBox(ref, 1));
  return refs.slice(Math.max(first, 0), last < 0 ? undefined : last + 1);
}

/** Carries a correction into the boxes on one side of it, given nearest first. `frames` is how far it reached. */
function carry(
  boxes: TrackBox[],
  old: Box,
  keyframe: TrackBox,
  fade: number,
): { boxes: TrackBox[]; frames: number } {
  const distance = (box: TrackBox) => Math.abs(box.frame - keyframe.frame);
  const stop = boxes.find(({ source }) => source === "drawn" || source === "imported");
  const limit = Math.min(fade, stop ? distance(stop) : Infinity);
  const fades = (box: TrackBox) => box.score !== null && distance(box) < limit;
  const faded = boxes.map((box) =>
    fades(box)
      ? { ...box, ...rounded(mix(box, movedLike(box, old, keyframe), 1 - distance(box) / limit)) }
      : box,
  );

  const firm = faded.find(({ source }) => source !== "interpolated") ?? faded.at(-1);
  if (!firm) return { boxes, frames: 0 };
  const lastFaded = boxes.findLast(fades);
  return {
    boxes: faded.map((box) =>
      distance(box) < distance(firm)
        ? { ...box, ...mix(keyframe, firm, distance(box) / distance(firm)) }
        : box,
    ),
    frames: Math.max(distance(firm) - 1, lastFaded ? distance(lastFaded) : 0),
  };
}

/** Sizes scale, so that a small box next to a large correction cannot turn inside out. */
const movedLike = (box: Box, from: Box, to: Box): Box => ({
  x: box.x + to.x - from.x,
  y: box.y + to.y - from.y,
  width: (box.width * to.width) / (from.width || to.width),
  height: (box.height * to.height) / (from.height || to.height),
});
