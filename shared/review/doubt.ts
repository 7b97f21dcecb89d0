import type { Edit, EditOf, TrackEdit } from "../edits/edit.ts";
import type { RecordReader } from "../project/record-set.ts";
import type { Anchor, DoubtKind, Key } from "../project/records.ts";
import { stampOf } from "../project/track-facts.ts";
import type { Range } from "../range.ts";

/** Places to show side by side: an object up to the doubt's frame, and what it is or would be from there on. */
export interface CropRow {
  /** The track that `before` lies on, and the one that `after` now lies on. */
  track: Key;
  afterTrack: Key;
  before: Anchor[];
  after: Anchor[];
}

export interface Fix {
  /** Such as "Swap 7 and 12 from frame 214". */
  title: string;
  /** The tracks that it changes, which may be others than the first fix's. */
  tracks: Key[];
  /** None where only a person can do it. */
  steps: TrackEdit[];
  /** What choosing it says of identity, beyond what its steps do. */
  implies?: Doubt["ifLeft"];
  /** What the person must do, at the doubt's frame and on the first of `tracks`, if any. */
  byHand?: "draw" | "follow-forward" | "follow-backward";
  /** The tracks as they would be after it. Absent where the doubt's own rows say enough. */
  rows?: CropRow[];
}

export interface Doubt {
  /** The same from one queue to the next, for as long as the doubt is about the same place. */
  id: string;
  video: Key;
  kind: DoubtKind;
  /** Where the first fix would apply. */
  frame: number;
  /** 0 to 1: how likely a mistake is, weighed by the frames that the fix repairs. */
  score: number;
  /** Such as "7 and 12 may have swapped". */
  title: string;
  reason: string;
  /** The tracks that the first fix would change. */
  tracks: Key[];
  loop: Range;
  /** The tracks as they are now. */
  rows: CropRow[];
  /** At least one. The first is proposed. */
  fixes: Fix[];
  /** The boxes that the doubt is about. Its answer is kept by them. */
  anchors: Anchor[];
  /** What leaving it unchanged says of identity. */
  ifLeft: EditOf<"answer">["decisions"];
  /** The state of every track that a fix would change, when the doubt was raised. */
  basis: EditOf<"answer">["basis"];
}

/** The kinds that say that one object has passed between two tracks, or is on both. */
export const IDENTITY_KINDS: readonly DoubtKind[] = ["switch", "break", "duplicate"];

/** False once one of its tracks has changed. The engine then refuses its answer, and a new queue is needed. */
export const isFresh = ({ basis }: Pick<Doubt, "basis">, records: RecordReader): boolean =>
  basis.every(({ track: key, stamp }) => {
    const track = records.get("track", key);
    return track !== undefined && stampOf(track) === stamp;
  });

/** The one edit that accepts a fix or, given null, leaves the tracks unchanged. */
export function answerEdit(doubt: Doubt, fix: Fix | null): Edit {
  const { video, kind, frame, anchors, basis } = doubt;
  return {
    type: "answer",
    ...{ video, kind, frame, anchors, basis },
    title: fix?.title ?? doubt.title,
    accepted: fix !== null,
    steps: fix?.steps ?? [],
    decisions: fix ? (fix.implies ?? []) : doubt.ifLeft,
  };
}
