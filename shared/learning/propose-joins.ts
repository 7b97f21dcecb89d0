import { centre, type Box } from "../box.ts";
import type { EditOf } from "../edits/edit.ts";
import { match } from "../linking/match.ts";
import { boxAt } from "../project/box-at.ts";
import { ofVideo } from "../project/record-set.ts";
import type { Key, Track } from "../project/records.ts";
import { extentOf } from "../project/track-facts.ts";
import { rangeAt } from "../range.ts";
import { completeFrames, type LessonSource } from "./lesson.ts";

/** How far an object may go in one frame, in its own diagonals. */
const REACH = 2;

function stepBetween(a: Box, b: Box): number {
  return Math.hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y) / Math.hypot(b.width, b.height);
}

/**
 * An object that was drawn or pre-filled afresh in each labelled frame has a new ID in each, and tracking changes no ID.
 * So its track ends just before each such box. These joins make it one track, for the annotator to accept.
 */
export function proposeJoins(project: LessonSource, video: Key): EditOf<"relink"> {
  const complete = completeFrames(project, video);
  const tracks = ofVideo(project, "track", video).filter(({ locked }) => !locked);
  const endingAt = new Map<number, Track[]>();
  for (const track of tracks)
    endingAt.set(extentOf(track).last, [...(endingAt.get(extentOf(track).last) ?? []), track]);
  // A split is a person's word that two tracks differ.
  const parted = new Set(
    ofVideo(project, "decision", video).flatMap(({ kind, anchors }) =>
      kind === "different" ? anchors.at(-1)!.frame : [],
    ),
  );

  const offers = tracks.flatMap((future) => {
    const { first } = extentOf(future);
    const start =
      !future.idChosen &&
      rangeAt(complete, first) &&
      !parted.has(first) &&
      boxAt(future, first, project.read);
    if (!start || start.source === "imported") return [];
    return (endingAt.get(first - 1) ?? []).flatMap((past) => {
      const end = boxAt(past, first - 1, project.read)!;
      const gain = REACH - stepBetween(end, start);
      const join = { past: past.key, last: first - 1, future: future.key, first, fill: false };
      const fits = gain > 0 && past.label === future.label && end.score !== null;
      return fits ? [{ left: `end of ${past.key}`, right: `start of ${future.key}`, gain, join }] : [];
    });
  });
  const chosen = new Set(match(offers));
  return {
    type: "relink",
    cuts: [],
    joins: offers.filter((offer) => chosen.has(offer)).map(({ join }) => join),
  };
}
