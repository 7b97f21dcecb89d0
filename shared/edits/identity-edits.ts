import type { Key, Path, Track } from "../project/records.ts";
import { extentOf } from "../project/track-facts.ts";
import { ALL_FRAMES, fromFrame, intersect, oneFrame, union, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import { decide } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import type { Edit, EditOf, Outcome, Question } from "./edit.ts";
import { mergePaths } from "./merge-paths.ts";
import { join, keep, without } from "./paths.ts";
import { gapAt } from "./span-edits.ts";
import { newTrack, saveEdited, unlocked, withPath } from "./track-writing.ts";
import { count, nameRange } from "./wording.ts";

/** The frames at which identity changes when a range is moved: its first, and the one after its last. */
const cutsOf = ({ first, last }: Range): number[] =>
  [first, last + 1].filter((frame) => frame > 1 && frame < ALL_FRAMES.last);
const landingOf = (range: Range): Range[] => cutsOf(range).map(oneFrame);

function differentTracks(draft: Draft, keys: readonly Key[]): Track[] {
  const tracks = [...new Set(keys)].map((key) => unlocked(draft, key));
  if (tracks.length < 2 || tracks.some(({ video }) => video !== tracks[0]!.video))
    throw new UserError("Choose two different tracks of one video.");
  return tracks;
}

export function swap(draft: Draft, { tracks, range }: EditOf<"swap">): Outcome {
  const [a, b] = differentTracks(draft, tracks) as [Track, Track];
  if (intersect(union([...a.spans, ...b.spans]), [range]).length === 0)
    throw new UserError(
      `Neither ${a.id} nor ${b.id} has a box${nameRange(range)}, so there is nothing to swap.`,
    );
  for (const [own, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const path = join([without(draft, own, [range]), keep(draft, other, [range])]);
    for (const frame of cutsOf(range)) {
      decide(draft, own.video, "different", own, own, frame);
      decide(draft, own.video, "same", path, path, frame);
    }
    saveEdited(draft, withPath(own, path), landingOf(range));
  }
  return { title: `Swapped ${a.id} and ${b.id}${nameRange(range)}` };
}

/** Takes a range out of a track and returns it. */
function detach(draft: Draft, track: Track, range: Range): Path {
  for (const frame of cutsOf(range)) decide(draft, track.video, "different", track, track, frame);
  saveEdited(draft, withPath(track, without(draft, track, [range])), []);
  return keep(draft, track, [range]);
}

function detachAsTrack(draft: Draft, track: Track, range: Range, identity: Partial<Track>): Track {
  const { video, label, attributes } = track;
  const part = newTrack(draft, { video, label, attributes, ...identity }, detach(draft, track, range));
  saveEdited(draft, part, landingOf(range));
  return part;
}

export function split(draft: Draft, { track: key, frame }: EditOf<"split">): Outcome {
  const track = unlocked(draft, key);
  const { first, last } = extentOf(track);
  if (frame <= first || frame > last)
    throw new UserError(
      `Track ${track.id} has no box ${frame <= first ? "before" : "from"} frame ${frame}, so there is nothing to split.`,
    );
  const later = detachAsTrack(draft, track, fromFrame(frame), {});
  return { title: `Split ${track.id} at frame ${frame}; the later part is ${later.id}`, select: [later.key] };
}

/** Gives a track another's boxes, or asks whose to keep where drawn ones disagree. */
function absorb(
  draft: Draft,
  into: Track,
  from: Track,
  part: Path,
  edit: EditOf<"merge" | "setId">,
): Question | null {
  const { path, conflicts } =
    edit.prefer === from.key ? mergePaths(draft, part, into) : mergePaths(draft, into, part);
  if (conflicts.length > 0 && edit.prefer === undefined)
    return {
      question: `${into.id} and ${from.id} both have a box that a person placed in ${count(conflicts.length, "frame")}, first in frame ${conflicts[0]}. Whose boxes should stay there?`,
      choices: [into, from].map(({ key, id }) => ({
        title: `Keep those of ${id}`,
        edit: { ...edit, prefer: key },
      })),
    };
  const [earlier, later] = extentOf(into).first <= extentOf(part).first ? [into, part] : [part, into];
  const joint = extentOf(later).first;
  decide(draft, into.video, "same", earlier, later, joint);
  const added = from.attributes.filter(({ name }) => !into.attributes.some((own) => own.name === name));
  const merged = withPath({ ...into, attributes: [...into.attributes, ...added] }, path);
  saveEdited(draft, merged, union([oneFrame(joint), ...intersect(into.spans, part.spans)]));
  if (!draft.get("track", from.key))
    for (const note of draft.all("note"))
      if (note.track === from.key) draft.put("note", { ...note, track: into.key });
  return null;
}

export function merge(draft: Draft, edit: EditOf<"merge">): Outcome | Question {
  const [kept, ...others] = differentTracks(draft, edit.tracks).sort(
    (a, b) => +b.idChosen - +a.idChosen || extentOf(a).first - extentOf(b).first || a.id - b.id,
  ) as [Track, ...Track[]];
  for (const other of others) {
    draft.remove("track", other.key);
    const question = absorb(draft, draft.need("track", kept.key), other, other, edit);
    if (question) return question;
  }
  const names = others.length > 3 ? count(others.length, "track") : others.map(({ id }) => id).join(", ");
  const joint = Math.max(extentOf(kept).first, extentOf(others[0]!).first) - 1;
  const next = gapAt(draft.need("track", kept.key), joint) && {
    title: "Fill the gap",
    edit: { type: "fillGap", track: kept.key, frame: joint } as const,
  };
  return { title: `Merged ${names} into ${kept.id}`, select: [kept.key], next };
}

export function setId(draft: Draft, edit: EditOf<"setId">): Outcome | Question {
  const { id, range, ifTaken } = edit;
  const track = unlocked(draft, edit.track);
  if (id === track.id) throw new UserError(`This track is already ${id}.`);
  if (intersect(track.spans, [range]).length === 0)
    throw new UserError(`Track ${track.id} has no box${nameRange(range)}.`);
  const whole = range.first <= extentOf(track).first && range.last >= extentOf(track).last;
  const title = `Changed ${track.id} to ${id}${whole ? "" : nameRange(range)}`;

  const holder = draft.ofVideo("track", track.video).find((other) => other.id === id);
  if (!holder) {
    if (!whole) return { title, select: [detachAsTrack(draft, track, range, { id, idChosen: true }).key] };
    saveEdited(draft, { ...track, id, idChosen: true }, []);
    return { title };
  }

  unlocked(draft, holder.key);
  if (!ifTaken) {
    const choice = (title: string, how: "merge" | "swap") => ({
      title,
      edit: { ...edit, ifTaken: how } satisfies Edit,
    });
    const choices = [choice(`Merge into ${id}`, "merge"), choice(`Swap ${track.id} and ${id}`, "swap")];
    // Two tracks that are in the picture together are most likely two objects.
    const together = intersect(intersect(track.spans, [range]), holder.spans).length > 0;
    return { question: `There is already a track ${id}.`, choices: together ? choices.reverse() : choices };
  }
  if (ifTaken === "merge")
    return (
      absorb(draft, { ...holder, idChosen: true }, track, detach(draft, track, range), edit) ?? {
        title,
        select: [holder.key],
      }
    );
  if (range.first > 1 || range.last < ALL_FRAMES.last)
    return { ...swap(draft, { type: "swap", tracks: [track.key, holder.key], range }), select: [holder.key] };
  saveEdited(draft, { ...track, id, idChosen: true }, []);
  saveEdited(draft, { ...holder, id: track.id }, []);
  return { title: `Swapped ${track.id} and ${id}` };
}
