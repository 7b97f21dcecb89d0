import { VIDEO_KINDS, type Key } from "../project/records.ts";
import { intersect, subtract, union } from "../range.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { checkFrame, unlocked } from "./track-writing.ts";
import { count, nameRange } from "./wording.ts";

const OPPOSITE = { "spot-right": "spot-wrong", "spot-wrong": "spot-right" };

export function markFrames(draft: Draft, { video, kind, range, on }: EditOf<"markFrames">): Outcome {
  const frames = intersect([range], [{ first: 1, last: draft.need("video", video).frames }]);
  const marks = draft.ofVideo("marks", video).find((other) => other.kind === kind) ?? {
    key: draft.newKey(),
    video,
    kind,
    ranges: [],
  };
  draft.put("marks", {
    ...marks,
    ranges: on ? union([...marks.ranges, ...frames]) : subtract(marks.ranges, frames),
  });
  if (kind === "spot-right" || kind === "spot-wrong") {
    const verdict = !on ? "taken back" : kind === "spot-right" ? "correct" : "has a mistake";
    const opposite = draft.ofVideo("marks", video).find((other) => other.kind === OPPOSITE[kind]);
    if (on && opposite) draft.put("marks", { ...opposite, ranges: subtract(opposite.ranges, frames) });
    return { title: `Spot check${nameRange(range).replace(" in ", " of ")}: ${verdict}` };
  }
  return { title: `Marked the video ${on ? "" : "not "}${kind}${nameRange(range)}` };
}

export function saveRegion(draft: Draft, { key, video, kind, points }: EditOf<"saveRegion">): Outcome {
  draft.need("video", video);
  draft.put("region", {
    key: key === undefined ? draft.newKey() : draft.need("region", key).key,
    video,
    kind,
    points,
  });
  return {
    title: `${key === undefined ? "Drew" : "Changed"} ${kind === "arena" ? "the arena" : "a region to ignore"}`,
  };
}

export function saveNote(
  draft: Draft,
  { key, video, frame, track, text }: EditOf<"saveNote">,
  author: string,
): Outcome {
  checkFrame(draft, video, frame);
  // A note must not be left pointing at a track that the next run replaces.
  const subject = track === null ? undefined : draft.get("track", track);
  if (subject) draft.put("track", { ...subject, vouched: true });
  draft.put("note", {
    key: key === undefined ? draft.newKey() : draft.need("note", key).key,
    video,
    frame,
    track,
    text,
    author,
  });
  return { title: `${key === undefined ? "Added" : "Changed"} a note in frame ${frame}` };
}

export function saveRoster(draft: Draft, { video, names }: EditOf<"saveRoster">): Outcome {
  draft.need("video", video);
  draft.put("roster", { key: draft.ofVideo("roster", video)[0]?.key ?? draft.newKey(), video, names });
  return {
    title:
      names.length === 0
        ? "Cleared the roster"
        : `Set a roster of ${count(names.length, "identity", "identities")}`,
  };
}

export function removeVideo(draft: Draft, key: Key): Outcome {
  const { name } = draft.need("video", key);
  for (const track of draft.ofVideo("track", key)) unlocked(draft, track.key);
  for (const kind of VIDEO_KINDS)
    for (const record of draft.ofVideo(kind, key)) draft.remove(kind, record.key);
  draft.remove("video", key);
  return { title: `Removed ${name} from the project` };
}
