import type { LinkedBox, LinkedTrack } from "../../detection.ts";
import { boxBefore } from "../../project/box-at.ts";
import { labelOfClass } from "../../project/labels.ts";
import type { Label, Run, Track } from "../../project/records.ts";
import { nextId } from "../../project/track-facts.ts";
import { intersect, subtract } from "../../range.ts";
import type { Draft } from "../draft.ts";
import { labelNamed } from "../label-edits.ts";
import { toTrackBox } from "./model-boxes.ts";
import { join, pathOf, without } from "../paths.ts";
import { redoEdited } from "./redo-edited.ts";
import { settledFrames, ruledOut, trackFinder, type TrackFinder } from "./run-obstacles.ts";
import { cutIntoPieces, handOver, withSides, type Piece } from "./run-pieces.ts";
import { newTrack, putTrack, withPath } from "../track-writing.ts";

/** A scrap shorter than this, left beside a person's boxes, is their disagreement with the model and no object. */
const SCRAP_SECONDS = 0.5;
const SAMPLES = 7;

/** The tracks that an earlier preview of this run showed. */
export interface Preview {
  tracks: readonly Track[];
  read: Draft["read"];
}

/**
 * Writes a run's tracks in place of what models left in its frames. Whatever a person edited, imported,
 * checked or locked stays, and a found track that runs into such a track, or into one beyond the run's frames,
 * continues it. A `retrack` also redoes the models' boxes in edited tracks. Returns how many tracks got boxes.
 */
export function applyRun(
  draft: Draft,
  run: Omit<Run, "key">,
  found: readonly LinkedTrack[],
  preview?: Preview,
  retrack = false,
): number {
  const { video } = run;
  const old = draft.ofVideo("track", video);
  const labels = draft.all("label");
  const covered = new Set(run.classes.map((name) => labelOfClass(labels, name)?.key));
  const covers = ({ key }: Label) => run.classes.length === 0 || covered.has(key);
  const free = subtract([run], settledFrames(draft, video));
  const replaced = old.filter(
    (track) =>
      !track.vouched &&
      !track.locked &&
      covers(draft.need("label", track.label)) &&
      intersect(track.spans, free).length > 0,
  );
  for (const track of replaced)
    putTrack(draft, withPath(track, without(draft, track, subtract(free, track.checked))));

  const isRuledOut = ruledOut(draft, video);
  const personal = old.filter((track) => track.vouched || track.locked);
  const edited = personal.filter(
    (track) => retrack && !track.locked && covers(draft.need("label", track.label)),
  );
  const redone = redoEdited(draft, edited, run, found, {
    keptTrackOn: trackFinder(personal, draft.read),
    isRuledOut,
  });

  const kept = draft
    .ofVideo("track", video)
    .filter((track) => track.vouched || track.locked || covers(draft.need("label", track.label)));
  const [keptTrackOn, oldTrackOn] = [trackFinder(kept, draft.read), trackFinder(replaced, draft.read)];
  const forerunnersOn = [preview && trackFinder(preview.tracks, preview.read), oldTrackOn];
  const scrapFrames = draft.need("video", video).fps * SCRAP_SECONDS;
  const takenIds = new Set(old.map(({ id }) => id));
  const written = new Set(redone.map(({ key }) => key));
  const shownIds = new Set(preview?.tracks.map(({ id }) => id));
  let lastId = nextId(old) - 1;
  const freshId = () => {
    while (shownIds.has(++lastId));
    return lastId;
  };

  /** The track as it is now, or as an empty one if it is gone, where it can take these boxes. */
  const withRoomFor = (piece: Piece, candidate: Track | undefined): Track | undefined => {
    if (!candidate) return undefined;
    const current = draft.get("track", candidate.key);
    if (!current) {
      const isOwnId = replaced.some(({ key }) => key === candidate.key) || !takenIds.has(candidate.id);
      return isOwnId && !candidate.vouched ? withPath(candidate, join([])) : undefined;
    }
    const extent = { first: piece.boxes[0]!.frame, last: piece.boxes.at(-1)!.frame };
    const refuses =
      current.locked ||
      intersect(current.spans, [extent]).length > 0 ||
      boxBefore(current, extent.first, draft.read)?.leaves;
    return refuses ? undefined : current;
  };

  const pieces = found.flatMap((source) => {
    const label = labelOfClass(labels, source.label) ?? labelNamed(draft, source.label);
    const boxes = label.extent === "visible" ? source.boxes.filter((box) => !box.bridged) : source.boxes;
    return cutIntoPieces(boxes, keptTrackOn, isRuledOut)
      .flatMap((piece) => handOver(withSides(piece, run, scrapFrames, keptTrackOn), oldTrackOn))
      .map((piece) => ({ ...piece, source, label }));
  });
  const ownTracks = new Map<LinkedTrack, Track>();
  // Those that continue a track go first, or another could take its place.
  const isLoose = ({ before, after }: Piece) => Number(!before && !after);
  for (const piece of pieces.sort((a, b) => isLoose(a) - isLoose(b))) {
    const { boxes, before, after, source, label } = piece;
    const neighbour = withRoomFor(piece, before) ?? withRoomFor(piece, after);
    const isScrap = boxes.length < Math.min(scrapFrames, source.boxes.length / 2);
    if (!neighbour && (isScrap || (before && before === after))) continue;

    // An earlier run's or preview's ID is used again, so that numbers stay put while the user watches.
    const forerunner = () =>
      forerunnersOn
        .map((trackOn) => withRoomFor(piece, trackOn && mostOften(boxes, trackOn)))
        .find((track) => track && !written.has(track.key) && !track.vouched);
    const target =
      neighbour ??
      withRoomFor(piece, ownTracks.get(source)) ??
      forerunner() ??
      newTrack(draft, { video, label: label.key, id: freshId() }, join([]));
    const path = join([target, pathOf(draft, boxes.map(toTrackBox))]);
    const track = draft.put(
      "track",
      withPath({ ...target, label: target.spans.length > 0 ? target.label : label.key }, path),
    );
    if (!track.vouched) ownTracks.set(source, track);
    takenIds.add(track.id);
    written.add(track.key);
  }
  draft.put("run", { ...run, key: draft.newKey() });
  return written.size;
}

function mostOften(boxes: readonly LinkedBox[], trackOn: TrackFinder): Track | undefined {
  const votes = Array.from({ length: SAMPLES }, (_, index) =>
    trackOn(boxes[Math.floor((index * boxes.length) / SAMPLES)]!),
  );
  const tally = (track: Track) => votes.filter((vote) => vote === track).length;
  return votes.filter((vote) => vote !== undefined).sort((a, b) => tally(b) - tally(a))[0];
}
