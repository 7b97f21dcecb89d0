import type { LinkedBox } from "../../detection.ts";
import type { Track } from "../../project/records.ts";
import type { Range } from "../../range.ts";
import type { TrackFinder } from "./run-obstacles.ts";

/** Boxes a few frames apart that overlap this much are on one object. */
export const CONTINUES_IOU = 0.3;

/** A stretch of a found track that nothing rules out, with the kept tracks that it runs into at each end. */
export interface Piece {
  boxes: LinkedBox[];
  before?: Track;
  after?: Track;
}

export function cutIntoPieces(
  boxes: readonly LinkedBox[],
  keptTrackOn: TrackFinder,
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

/** A piece that comes within `slack` frames of an end of the run continues the track just beyond that end. */
export function withSides(piece: Piece, run: Range, slack: number, keptTrackOn: TrackFinder): Piece {
  const beyond = (box: LinkedBox, frame: number) =>
    Math.abs(box.frame - frame) <= slack + 1 ? keptTrackOn({ ...box, frame }, CONTINUES_IOU) : undefined;
  return {
    ...piece,
    before: piece.before ?? beyond(piece.boxes[0]!, run.first - 1),
    after: piece.after ?? beyond(piece.boxes.at(-1)!, run.last + 1),
  };
}

/** A piece that leads from one track to another is shared between them as its place was before, so neither jumps. */
export function handOver(piece: Piece, oldTrackOn: TrackFinder): Piece[] {
  const { boxes, before, after } = piece;
  if (!before || !after || before === after) return [piece];
  let [cut, best, lead] = [0, 0, 0];
  for (const [index, box] of boxes.entries()) {
    const key = oldTrackOn(box)?.key;
    lead += Number(key === before.key) - Number(key === after.key);
    if (lead >= best) [cut, best] = [index + 1, lead];
  }
  if (cut === boxes.length) return [piece];
  return [
    { boxes: boxes.slice(0, cut), before },
    { boxes: boxes.slice(cut), after },
  ].filter((part) => part.boxes.length > 0);
}
