import { rounded } from "../box.ts";
import type { LinkedBox, LinkedTrack } from "../detection.ts";
import { boxBefore } from "../project/box-at.ts";
import { newBox } from "../project/chunk.ts";
import { sameName } from "../project/labels.ts";
import { ofVideo } from "../project/record-set.ts";
import type { Label, Run, Track } from "../project/records.ts";
import { nextId } from "../project/track-facts.ts";
import { intersect, subtract } from "../range.ts";
import type { Draft } from "./draft.ts";
import { labelNamed } from "./label-edits.ts";
import { join, pathOf, without } from "./paths.ts";
import { checkedFrames, ruledOut, trackFinder } from "./run-obstacles.ts";
import { newTrack, putTrack, withPath } from "./track-writing.ts";

/** A scrap shorter than this, left beside a person's boxes, is their disagreement with the model and no object. */
const SCRAP_SECONDS = 0.5;
const SAMPLES = 7;

/** A stretch of a found track that nothing rules out, with the kept tracks that it runs into at each end. */
interface Piece {
  boxes: LinkedBox[];
  before?: Track;
  after?: Track;
}

/** The tracks that an earlier preview of this run showed. */
export interface Preview {
  tracks: readonly Track[];
  read: Draft["read"];
}

/**
 * Writes a run's tracks in place of what models left in its frames. Whatever a person edited, imported,
 * checked or locked stays, and a found track that runs into such a track continues it. Returns how many
 * tracks got boxes.
 */
export function applyRun(
  draft: Draft,
  run: Omit<Run, "key">,
  found: readonly LinkedTrack[],
  preview?: Preview,
): number {
  const { video } = run;
  const old = ofVideo(draft, "track", video);
  const covers = ({ name }: Label) =>
    run.classes.length === 0 || run.classes.some((wanted) => sameName(wanted, name));
  const free = subtract([run], checkedFrames(draft, video));
  const replaced = old.filter(
    (track) =>
      !track.vouched &&
      !track.locked &&
      covers(draft.need("label", track.label)) &&
      intersect(track.spans, free).length > 0,
  );
  for (const track of replaced)
    putTrack(draft, withPath(track, without(draft, track, subtract(free, track.checked))));

  const kept = ofVideo(draft, "track", video).filter(
    (track) => track.vouched || track.locked || covers(draft.need("label", track.label)),
  );
  const keptTrackOn = trackFinder(kept, draft.read);
  const isRuledOut = ruledOut(draft, video);
  const forerunnersOn = [
    preview && trackFinder(preview.tracks, preview.read),
    trackFinder(replaced, draft.read),
  ];
  const scrapFrames = draft.need("video", video).fps * SCRAP_SECONDS;
  const takenIds = new Set(old.map(({ id }) => id));
  const written = new Set<number>();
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

  for (const { label: name, boxes } of found) {
    const label = labelNamed(draft, name);
    let own: Track | undefined;
    for (const piece of cutIntoPieces(
      label.extent === "visible" ? boxes.filter((box) => !box.bridged) : boxes,
      keptTrackOn,
      isRuledOut,
    )) {
      const neighbour = withRoomFor(piece, piece.before) ?? withRoomFor(piece, piece.after);
      const isScrap = piece.boxes.length < Math.min(scrapFrames, boxes.length / 2);
      if (!neighbour && (isScrap || (piece.before && piece.before === piece.after))) continue;

      // An earlier run's or preview's ID is used again, so that numbers stay put while the user watches.
      const forerunner = () =>
        forerunnersOn
          .map((trackOn) => withRoomFor(piece, trackOn && mostOften(piece.boxes, trackOn)))
          .find((track) => track && !written.has(track.key) && !track.vouched);
      const target =
        neighbour ??
        withRoomFor(piece, own) ??
        forerunner() ??
        newTrack(draft, { video, label: label.key, id: freshId() }, join([]));
      const path = pathOf(draft, piece.boxes.map(toTrackBox));
      const track = draft.put(
        "track",
        withPath(
          { ...target, label: target.spans.length > 0 ? target.label : label.key },
          join([target, path]),
        ),
      );
      if (!neighbour) own = track;
      takenIds.add(track.id);
      written.add(track.key);
    }
  }
  draft.put("run", { ...run, key: draft.newKey() });
  return written.size;
}

export const toTrackBox = (box: LinkedBox) =>
  newBox(
    { ...rounded(box), frame: box.frame },
    box.bridged ? "interpolated" : "tracked",
    Math.round(box.score * 1000) / 1000,
  );

function cutIntoPieces(
  boxes: readonly LinkedBox[],
  keptTrackOn: (box: LinkedBox) => Track | undefined,
  isRuledOut: (box: LinkedBox) => boolean,
): Piece[] {
  const pieces: Piece[] = [{ boxes: [] }];
  for (const box of boxes) {
    const piece = pieces.at(-1)!;
    const kept = keptTrackOn(box);
    if (!kept && !isRuledOut(box)) piece.boxes.push(box);
    else if (piece.boxes.length === 0) piece.before = kept;
    else {
      piece.after = kept;
      pieces.push({ boxes: [], before: kept });
    }
  }
  return pieces.filter((piece) => piece.boxes.length > 0);
}

function mostOften(
  boxes: readonly LinkedBox[],
  trackOn: (box: LinkedBox) => Track | undefined,
): Track | undefined {
  const votes = Array.from({ length: SAMPLES }, (_, index) =>
    trackOn(boxes[Math.floor((index * boxes.length) / SAMPLES)]!),
  );
  const tally = (track: Track) => votes.filter((vote) => vote === track).length;
  return votes.filter((vote) => vote !== undefined).sort((a, b) => tally(b) - tally(a))[0];
}
