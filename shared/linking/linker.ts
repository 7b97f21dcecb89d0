import type { Size } from "../box.ts";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import type { Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import type { Constraints } from "./constraints.ts";
import { link } from "./link.ts";
import { withoutSpareLooks } from "./thin-looks.ts";

/** Takes looks in order, and can give tracks at any time. */
export interface Linker {
  add(look: DetectedFrame): void;
  /** `covered` ends at the last look. */
  tracks(covered: Range): LinkedTrack[];
}

/** `slowRate` is the frames a second that are linked if objects turn out to be slow. */
export function offlineLinker(
  video: Size & { fps: number },
  constraints?: Constraints,
  slowRate = Infinity,
): Linker {
  const looks: DetectedFrame[] = [];
  return {
    add: (look) => void looks.push(look),
    tracks: (covered) => link(withoutSpareLooks(looks, video, slowRate), video, covered, constraints),
  };
}

export const noEmbeddings = (source: string): UserError =>
  new UserError(
    `The online linker needs embeddings, and ${source} has none. Use a FairMOT, CSTrack or learned model, or --linker offline.`,
  );
