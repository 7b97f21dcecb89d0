import type { Key, Path, Track } from "../project/records.ts";
import { nextId } from "../project/track-facts.ts";
import { intersect, rangeAt, subtract, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import type { Draft } from "./draft.ts";

/** A track that may be changed. */
export function unlocked(draft: Draft, key: Key): Track {
  const track = draft.need("track", key);
  if (track.locked) throw new UserError(`Track ${track.id} is locked. Unlock it to change it.`);
  return track;
}

export function newTrack(
  draft: Draft,
  fields: Pick<Track, "video" | "label"> & Partial<Track>,
  path: Path,
): Track {
  const id = fields.id ?? nextId(draft.ofVideo("track", fields.video));
  return withPath(
    { idChosen: false, vouched: false, locked: false, attributes: [], ...fields, key: draft.newKey(), id },
    path,
  );
}

export const withPath = (
  track: Omit<Track, keyof Path>,
  { spans, chunks, checked, doubts, states }: Path,
): Track => ({
  ...track,
  spans,
  chunks,
  checked,
  doubts,
  states,
});

/** Writes a track, or removes it if it has no box left. */
export function putTrack(draft: Draft, track: Track): void {
  if (track.spans.length > 0) draft.put("track", track);
  else draft.remove("track", track.key);
}

/** Writes a person's change to a track. `landed` is where it took effect: those frames are no longer checked, or in doubt. */
export function saveEdited(draft: Draft, track: Track, landed: readonly Range[]): void {
  putTrack(draft, {
    ...track,
    vouched: true,
    checked: subtract(track.checked, landed),
    doubts: track.doubts.filter((frame) => !rangeAt(landed, frame)),
  });
  for (const marks of draft.ofVideo("marks", track.video))
    if (marks.kind === "checked" && intersect(marks.ranges, landed).length > 0)
      draft.put("marks", { ...marks, ranges: subtract(marks.ranges, landed) });
}

export function checkFrame(draft: Draft, video: Key, frame: number): void {
  const { name, frames } = draft.need("video", video);
  if (frame > frames) throw new UserError(`Frame ${frame} is past the end of ${name} (${frames} frames).`);
}
