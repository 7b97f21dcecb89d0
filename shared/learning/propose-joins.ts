import { centre, type Box } from "../box.ts";
import type { EditOf } from "../edits/edit.ts";
import { match } from "../linking/match.ts";
import { boxAt } from "../project/box-at.ts";
import { markedFrames } from "../project/record-set.ts";
import type { Key, Track } from "../project/records.ts";
import { extentOf } from "../project/track-facts.ts";
import { rangeAt } from "../range.ts";
import type { LessonSource } from "./lesson.ts";

/** How far an object may go between two boxes, in its own diagonals. */
const REACH = 2;
/** A model may miss an object for a moment beside a labelled frame. */
const LONGEST_GAP_SECONDS = 0.25;

function stepBetween(a: Box, b: Box): number {
  return Math.hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y) / Math.hypot(b.width, b.height);
}

/**
 * An object that was drawn or pre-filled afresh in each labelled frame has a new ID in each, and tracking changes no ID.
 * So its track ends just before each such box. These joins make it one track, for the annotator to accept.
 */
export function proposeJoins(project: LessonSource, video: Key): EditOf<"relink"> {
  const complete = markedFrames(project, video, "complete");
  const tracks = project.ofVideo("track", video).filter(({ locked }) => !locked);
  const endingAt = new Map<number, Track[]>();
  for (const track of tracks)
    endingAt.set(extentOf(track).last, [...(endingAt.get(extentOf(track).last) ?? []), track]);
  // A split is a person's word that two tracks differ.
  const parted = new Set(
    project
      .ofVideo("decision", video)
      .flatMap(({ kind, anchors }) => (kind === "different" ? anchors.at(-1)!.frame : [])),
  );

  const longestStep = Math.ceil(project.get("video", video)!.fps * LONGEST_GAP_SECONDS);

  function offer(past: Track, future: Track) {
    const [last, first] = [extentOf(past).last, extentOf(future).first];
    if (past.label !== future.label || !(rangeAt(complete, last) ?? rangeAt(complete, first))) return [];
    const [end, start] = [boxAt(past, last, project.read)!, boxAt(future, first, project.read)!];
    const gain = (REACH - stepBetween(end, start)) / (first - last);
    if (gain <= 0 || (end.score ?? start.score) === null || end.leaves) return [];
    const join = { past: past.key, last, future: future.key, first, fill: true };
    return [{ left: `end of ${past.key}`, right: `start of ${future.key}`, gain, join }];
  }

  const offers = tracks
    .filter((future) => !future.idChosen && !parted.has(extentOf(future).first))
    .flatMap((future) =>
      Array.from({ length: longestStep }, (_, gap) => endingAt.get(extentOf(future).first - 1 - gap) ?? [])
        .flat()
        .flatMap((past) => offer(past, future)),
    );
  const chosen = new Set(match(offers));
  return {
    type: "relink",
    cuts: [],
    joins: offers.filter((offer) => chosen.has(offer)).map(({ join }) => join),
  };
}
