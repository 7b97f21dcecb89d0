import { open, stat } from "node:fs/promises";
import { AV_TIME_BASE } from "node-av/constants";
import { ratio, type Demuxer } from "../ffmpeg/demuxer.ts";

/** Files that are whole still end a little short of the length that they declare. */
const SLACK_SECONDS = 0.25;
const TRANSPORT_PACKET_BYTES = [188, 192, 204];

/** Whether a file ends before it should. Its demuxer has read it all, and found it to end at `endSeconds`. */
export async function isCutOff(path: string, demuxer: Demuxer, endSeconds: number): Promise<boolean> {
  if (demuxer.failed) return true;
  const { stream, context, format } = demuxer;
  const { size } = await stat(path);
  if (format.startsWith("mov")) return endsInsideMedia(path, size);
  if (format === "mpegts") return TRANSPORT_PACKET_BYTES.every((bytes) => size % bytes !== 0);
  // FFmpeg shortens an AVI file's duration to match its size, but leaves its count of frames.
  if (format === "avi") return endSeconds + SLACK_SECONDS < Number(stream.nbFrames) * ratio(stream.timeBase);
  return (
    /^(matroska|flv)/.test(format) && endSeconds + SLACK_SECONDS < Number(context.duration) / AV_TIME_BASE
  );
}

/** An MP4 or QuickTime file is a row of boxes, each of which begins with its length and its type. */
async function endsInsideMedia(path: string, size: number): Promise<boolean> {
  const file = await open(path);
  try {
    const head = Buffer.alloc(16);
    for (let at = 0; at + head.length <= size;) {
      await file.read(head, 0, head.length, at);
      const length = head.readUInt32BE() === 1 ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE();
      if (length < 8) break;
      at += length;
      // Phones append data of their own, which only looks like a box.
      if (at > size) return ["mdat", "moof"].includes(head.toString("latin1", 4, 8));
    }
    return false;
  } finally {
    await file.close();
  }
}
