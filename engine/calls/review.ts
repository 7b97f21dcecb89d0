import type { reviewCalls } from "../../shared/calls/review.ts";
import type { Handlers } from "../../shared/contract.ts";
import { findDoubts } from "../../shared/review/find-doubts.ts";
import type { EngineParts } from "../engine-parts.ts";

export function reviewHandlers({ project }: EngineParts): Handlers<typeof reviewCalls> {
  const doubtsOf = (video: number) => findDoubts(project().session.file, project().session.video(video));
  return {
    doubts({ video, limit }) {
      const doubts = doubtsOf(video);
      return { doubts: doubts.slice(0, limit), total: doubts.length, looked: 1 };
    },
    continuations({ track, limit }) {
      const candidates = doubtsOf(project().session.file.get("track", track)?.video ?? 0)
        .filter(({ tracks }) => tracks.includes(track))
        .map(({ tracks, frame, score, reason, rows, fixes }) => ({
          track: tracks.find((key) => key !== track)!,
          side: tracks[0] === track ? ("after" as const) : ("before" as const),
          ...{ frame, likelihood: score, reason, row: rows[0]!, edit: fixes[0]!.steps[0]! },
        }));
      return { candidates: candidates.slice(0, limit), looked: 1 };
    },
    similarity: () => ({ tracks: [], cells: [], looked: 1 }),
  };
}
