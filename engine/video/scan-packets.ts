import { stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { AV_PKT_FLAG_CORRUPT, AV_PKT_FLAG_DISCARD, AV_PKT_FLAG_KEY, AV_TIME_BASE } from "node-av/constants";
import type { Packet, Rational } from "node-av/lib";
import { Demuxer, timeOf } from "./demuxer.ts";
import type { Keyframe } from "./frame-index.ts";

/** How long scanning keeps the thread before frames that someone is waiting for get a turn. */
const SLICE_MS = 2;
/** Files that are whole still end a little short of the length that they declare. */
const SLACK_SECONDS = 0.25;
const TRANSPORT_PACKET_BYTES = [188, 192, 204];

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

export const ratio = ({ num, den }: Rational): number => (num > 0 && den > 0 ? num / den : 0);

export async function scanPackets(path: string, signal: AbortSignal): Promise<Scan> {
  const demuxer = await Demuxer.open(path);
  try {
    const { scan, endSeconds } = await readToEnd(demuxer, signal);
    const { size } = await stat(path);
    scan.cutOff =
      demuxer.failed ||
      scan.damaged.at(-1) === demuxer.number ||
      (demuxer.format === "mpegts"
        ? TRANSPORT_PACKET_BYTES.every((bytes) => size % bytes !== 0)
        : endSeconds + SLACK_SECONDS < declaredSeconds(demuxer));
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
    if (flags & AV_PKT_FLAG_CORRUPT) scan.damaged.push(number);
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

/** The length that the file's header promises; 0 where it promises none, or every packet promised is there. */
function declaredSeconds({ stream, context, format, number }: Demuxer): number {
  const promised = Number(stream.nbFrames);
  if (promised > 0 && promised <= number + 1) return 0;
  // FFmpeg shortens an AVI file's duration to match its size, but leaves its count of frames.
  if (format === "avi") return promised * ratio(stream.timeBase);
  if (format.startsWith("mov")) return Number(stream.duration) * ratio(stream.timeBase);
  return /^(matroska|flv)/.test(format) ? Number(context.duration) / AV_TIME_BASE : 0;
}
