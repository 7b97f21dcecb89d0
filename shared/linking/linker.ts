import type { Size } from "../box.ts";
import type { DetectedFrame, LinkedTrack } from "../detection.ts";
import type { Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import type { Constraints } from "./constraints.ts";
import { link } from "./link.ts";

/** Takes looks in order, and can give tracks at any time. */
export interface Linker {
  add(look: DetectedFrame): void;
  /** `covered` ends at the last look. */
  tracks(covered: Range): LinkedTrack[];
}

export function offlineLinker(video: Size & { fps: number }, constraints?: Constraints): Linker {
  const looks: DetectedFrame[] = [];
  return {
    add: (look) => void looks.push(look),
    tracks: (covered) => link(looks, video, covered, constraints),
  };
}

export const noEmbeddings = (source: string): UserError =>
  new UserError(
    `The online linker needs embeddings, and ${source} has none. Use a FairMOT or CSTrack model, or --linker offline.`,
  );
