import { setImmediate } from "node:timers/promises";
import {
  AV_CODEC_ID_H264,
  AV_CODEC_ID_HEVC,
  AV_PKT_FLAG_CORRUPT,
  AV_PKT_FLAG_DISCARD,
  AV_PKT_FLAG_KEY,
} from "node-av/constants";
import type { CodecParameters, Packet } from "node-av/lib";
import { isCutOff } from "./cut-off.ts";
import { Demuxer, ratio, timeOf } from "../ffmpeg/demuxer.ts";
import type { Keyframe } from "./frame-index.ts";

/** How long scanning keeps the thread before frames that someone is waiting for get a turn. */
const SLICE_MS = 2;

/** What reading a file to its end shows, with nothing decoded. */
export interface Scan {
  /** Each packet's presentation time in seconds, or NaN. */
  times: number[];
  /** Whether decoding times ever stand still or step back, as they do where recordings were joined. */
  clockRestarts: boolean;
  keyframes: Omit<Keyframe, "frame">[];
  /** Packets that the file's edit list hides. */
  hidden: Set<number>;
  damaged: number[];
  smallestPacketBytes: number;
  cutOff: boolean;
}

export async function scanPackets(path: string, signal: AbortSignal): Promise<Scan> {
  const demuxer = await Demuxer.open(path);
  try {
    const { scan, endSeconds } = await readToEnd(demuxer, signal);
    scan.cutOff = scan.damaged.at(-1) === demuxer.number || (await isCutOff(path, demuxer, endSeconds));
    return scan;
  } finally {
    demuxer.close();
  }
}

async function readToEnd(demuxer: Demuxer, signal: AbortSignal) {
  const scan: Scan = {
    times: [],
    clockRestarts: false,
    keyframes: [],
    hidden: new Set(),
    damaged: [],
    smallestPacketBytes: Infinity,
    cutOff: false,
  };
  const units = demuxer.context.streams.map((stream) => ratio(stream.timeBase));
  const unit = ratio(demuxer.stream.timeBase);
  const lengthBytes = lengthBytesOf(demuxer.stream.codecpar);
  let endSeconds = 0;
  const noteEnd = (time: number, { duration }: Packet, secondsEach = 0) => {
    const end = (time + Number(duration)) * secondsEach;
    if (end > endSeconds) endSeconds = end;
  };
  // A length declared for the whole file may be that of its sound.
  const noteOther = (other: Packet) => noteEnd(timeOf(other.pts), other, units[other.streamIndex]);
  if (demuxer.stream.duration > 0n) demuxer.ignoreOtherStreams();

  let [lastDts, lastPosition, pauseAt] = [-Infinity, -1, 0];
  while (demuxer.read(noteOther)) {
    const { packet, number } = demuxer;
    const { flags, size } = packet;
    const [pts, dts, position] = [timeOf(packet.pts), timeOf(packet.dts), Number(packet.pos)];
    const time = Number.isNaN(pts) ? dts : pts;
    scan.times.push(pts * unit);
    noteEnd(time, packet, unit);
    scan.clockRestarts ||= dts <= lastDts;
    scan.smallestPacketBytes = Math.min(scan.smallestPacketBytes, size);
    if (flags & AV_PKT_FLAG_DISCARD) scan.hidden.add(number);
    if (flags & AV_PKT_FLAG_CORRUPT || (lengthBytes > 0 && !addsUp(packet.data!, lengthBytes)))
      scan.damaged.push(number);
    if (flags & AV_PKT_FLAG_KEY && position > lastPosition)
      scan.keyframes.push({ packet: number, position, bytes: size, time: Number.isNaN(time) ? null : time });
    lastPosition = Math.max(lastPosition, position);
    if (!Number.isNaN(dts)) lastDts = dts;
    if (performance.now() > pauseAt) {
      await setImmediate();
      signal.throwIfAborted();
      pauseAt = performance.now() + SLICE_MS;
    }
  }
  return { scan, endSeconds };
}

/**
 * MP4 and Matroska store H.264 and HEVC as units that each begin with their length. This many bytes hold
 * that length; 0 for other streams.
 */
function lengthBytesOf({ codecId, extradata }: CodecParameters): number {
  const at = codecId === AV_CODEC_ID_H264 ? 4 : codecId === AV_CODEC_ID_HEVC ? 21 : -1;
  const field = extradata?.[0] === 1 ? extradata[at] : undefined;
  return field === undefined ? 0 : (field & 3) + 1;
}

/** Whether a packet's units add up to it, which those in an overwritten stretch of a file do not. */
function addsUp(data: Buffer, lengthBytes: number): boolean {
  let at = 0;
  while (at + lengthBytes < data.length) {
    const length = data.readUIntBE(at, lengthBytes);
    if (length === 0) return at > 0;
    at += lengthBytes + length;
  }
  return at <= data.length;
}
