import { clip } from "../box.ts";
import { unpackChunk, type ReadChunk, type TrackBox } from "../project/chunk.ts";
import type { Key, Track, Video } from "../project/records.ts";

/** Something in a track that an export would drop, or that a reader of the export would trip on. */
export interface ExportFault {
  track: Key;
  frame: number;
  text: string;
}

const BOX_FAULTS: [text: string, isFaulty: (box: TrackBox, video: Video) => boolean][] = [
  ["goes on past the video's end, where nothing is exported", ({ frame }, video) => frame > video.frames],
  ["has a box less than a pixel across", ({ width, height }) => width < 1 || height < 1],
  ["has a box wholly outside the picture", (box, video) => box.width * box.height > 0 && !clip(box, video)],
];

/** The first place of each kind of fault. */
export function exportFaults(track: Track, video: Video, read: ReadChunk): ExportFault[] {
  const firstFrames = new Map<string, number>();
  if (track.id === 0) firstFrames.set("has ID 0, and MOT's IDs start at 1", track.spans[0]!.first);
  for (const { key } of track.chunks)
    for (const box of unpackChunk(read(key)))
      for (const [text, isFaulty] of BOX_FAULTS)
        if (isFaulty(box, video) && !firstFrames.has(text)) firstFrames.set(text, box.frame);
  return [...firstFrames].map(([text, frame]) => ({ track: track.key, frame, text }));
}
