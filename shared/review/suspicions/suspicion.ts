import { anchorOf } from "../../edits/decisions.ts";
import type { Anchor, Key } from "../../project/records.ts";
import type { Glimpse } from "../scene/scene.ts";

/**
 * A box of the Nth track of a stretch. It names no track, so that a stretch's suspicions still hold when an
 * edit elsewhere gives its boxes to another.
 */
export interface Spot {
  lane: number;
  box: Anchor;
}

export const spotOf = ({ lane, box }: Glimpse): Spot => ({ lane: lane.number, box: anchorOf(box) });

/** That the object last seen at `from` is the one at `to`. */
export interface Link {
  from: Spot;
  to: Spot;
  likelihood: number;
  /** Log odds from colour alone; 0 without pictures. */
  colours: number;
  /** How far the two are from one steady course, in object sizes. */
  offCourse: number;
  /** Whether the reverse is likely too: that the two tracks have exchanged their objects. */
  mutual: boolean;
}

/** A doubt before it is put into words. `spot` is where its answer is kept. */
export type Suspicion = { spot: Spot; likelihood: number } & (
  | {
      kind: "identity";
      /** The likeliest first. */
      links: Link[];
      /** Whether the linker takes the first link, now that a person has decided something beside it. */
      taught: boolean;
    }
  | {
      kind: "jump";
      /** The frame of the look before. */
      since: number;
    }
  | { kind: "false-track" }
  | { kind: "duplicate"; twin: Spot }
  | {
      kind: "gap";
      /** The frames in which the track resumes, after each gap that the fix fills. */
      resumes: number[];
      isShort: boolean;
    }
  | { kind: "lost"; way: "forward" | "backward" }
  | { kind: "drift"; last: number; first: number }
  | { kind: "label"; label: Key }
  | { kind: "follow" }
);

export type SuspicionOf<Kind extends Suspicion["kind"]> = Extract<Suspicion, { kind: Kind }>;
