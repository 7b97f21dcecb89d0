import { gapAt } from "../../edits/span-edits.ts";
import type { Track } from "../../project/records.ts";
import { countFrames } from "../../project/track-facts.ts";
import { fromFrame, intersect, rangeAt, upToFrame, type Range } from "../../range.ts";
import type { Card } from "./card.ts";
import { identityCard, jumpCard } from "./identity-cards.ts";
import type { Context } from "./plan-link.ts";
import { paceOf } from "../scene/sample.ts";
import type { Spot, Suspicion, SuspicionOf } from "../suspicions/suspicion.ts";
import * as cards from "./track-cards.ts";

/** A fix that repairs this long counts for half of the most. */
const HALF_WORTH_SECONDS = 4;
/** How much that counts beside likelihood. Higher mends more with the first answers, and finds fewer mistakes. */
const WORTH_POWER = 0.5;
const LOST_SECONDS = 0.25;

/** A doubt's place in the queue. Its card is only made if it is asked for. */
export interface Ranked {
  score: number;
  frame: number;
  card: () => Card;
}

export function scoreOf(likelihood: number, repairedFrames: number, { video }: Context): number {
  const seconds = repairedFrames / paceOf(video);
  return Math.min(likelihood, 1) * (seconds / (seconds + HALF_WORTH_SECONDS)) ** WORTH_POWER;
}

/** Leaves out what is on a locked track or in a checked range, and joins each track's short gaps. */
export function allowed(
  suspicions: readonly Suspicion[],
  tracks: readonly Track[],
  checked: Range[],
): Suspicion[] {
  const isFree = ({ lane, box }: Spot) =>
    !tracks[lane]!.locked && !rangeAt(tracks[lane]!.checked, box.frame) && !rangeAt(checked, box.frame);
  const shortGaps = new Map<number, SuspicionOf<"gap">>();
  return suspicions.flatMap((own): Suspicion[] => {
    if (!isFree(own.spot) || (own.kind === "duplicate" && tracks[own.twin.lane]!.locked)) return [];
    if (own.kind === "gap" && own.isShort) {
      if (shortGaps.get(own.spot.lane)?.resumes.push(...own.resumes)) return [];
      return [shortGaps.set(own.spot.lane, { ...own, resumes: [...own.resumes] }).get(own.spot.lane)!];
    }
    if (own.kind !== "identity") return [own];
    const links = own.links.filter(({ from }) => isFree(from));
    if (links.length === own.links.length) return [own];
    const likelihood = links.reduce((sum, link) => sum + link.likelihood, 0);
    return links.length > 0
      ? [{ ...own, links, likelihood, taught: own.taught && links[0] === own.links[0] }]
      : [];
  });
}

export function rank(own: Suspicion, tracks: readonly Track[], context: Context): Ranked {
  const track = tracks[own.spot.lane]!;
  const { frame } = own.spot.box;
  const framesOf = ({ spans }: Track, range: Range) => countFrames(intersect(spans, [range]));
  const ranked = (repairedFrames: number, card: () => Card) => ({
    score: scoreOf(own.likelihood, repairedFrames, context),
    frame,
    card,
  });
  switch (own.kind) {
    case "identity": {
      const { from } = own.links[0]!;
      const moved = Math.min(
        framesOf(tracks[from.lane]!, upToFrame(from.box.frame)),
        framesOf(track, fromFrame(frame)),
      );
      return ranked(moved, () => identityCard(own, tracks, context));
    }
    case "jump": {
      const moved = Math.min(framesOf(track, upToFrame(frame - 1)), framesOf(track, fromFrame(frame)));
      return ranked(moved, () => jumpCard(own, track, context));
    }
    case "false-track":
      return ranked(countFrames(track.spans) / 2, () => cards.falseTrackCard(own, track, context));
    case "duplicate":
      return ranked(countFrames(track.spans) / 2, () => cards.duplicateCard(own, tracks, context));
    case "label":
      return ranked(countFrames(track.spans), () => cards.labelCard(own, track, context));
    case "gap": {
      const missed = countFrames(own.resumes.map((resumes) => gapAt(track, resumes - 1)!));
      return ranked(missed / 2, () => cards.gapCard(own, track, context));
    }
    case "drift":
      return ranked(own.first - own.last - 1, () => cards.driftCard(own, track, context));
    case "lost":
      // How far the object goes on is unknown, and following it costs more than a key.
      return ranked(LOST_SECONDS * paceOf(context.video), () => cards.lostCard(own, track, context));
    case "follow":
      return ranked(paceOf(context.video), () => cards.followCard(own, track, context));
  }
}
