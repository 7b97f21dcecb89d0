import type { FirstFrame } from "./first-frame.ts";
import type { FrameIndex, Keyframe } from "./frame-index.ts";
import { scanPackets, type Scan } from "./scan-packets.ts";
import { StreamDecoder } from "../ffmpeg/stream-decoder.ts";

/** Besides codecs that store every frame whole, these present one frame for each packet. */
const FRAME_A_PACKET = /^(h264|hevc|vp9|av1|mpeg[12]video|mpeg4|msmpeg4v[123])$/;
/** An MPEG-4 packet this small may only say "no new frame". */
const PLACEHOLDER_BYTES = 19;
/** No codec stores a frame further than this from where it presents it. */
const FURTHEST_REORDER = 32;
/** Timestamps are rounded, so a measured rate this near to the header's confirms it. */
const FPS_TOLERANCE = 0.002;
/** In seconds. Some containers count in milliseconds. */
const TIME_TOLERANCE = 0.001;

/** Numbers a file's frames from its timestamps where they can be trusted, and otherwise by decoding it. */
export async function buildIndex(path: string, first: FirstFrame, signal: AbortSignal): Promise<FrameIndex> {
  const scan = await scanPackets(path, signal);
  const predicted = predictOrder(scan, first);
  let order = predicted ?? (await decodeOrder(path, [], signal));
  if (predicted && (scan.cutOff || scan.damaged.length > 0)) {
    // Only decoding tells which frames survive, from the last keyframe that is safely before the damage.
    const damage = scan.damaged[0] ?? Infinity;
    const sound = numberFrames(predicted, scan).keyframes.filter(({ packet }) => packet < damage);
    const rest = await decodeOrder(path, sound, signal);
    const joint = predicted.indexOf(rest[0] ?? -1);
    order = joint < 0 ? await decodeOrder(path, [], signal) : predicted.slice(0, joint).concat(rest);
  }
  const sorted = Float64Array.from(order, (packet) => scan.times[packet]!).sort();
  const times = first.timed && !scan.clockRestarts ? Array.from(sorted, (time) => time - sorted[0]!) : [];
  // The gaps at the end of a cut-off file are no part of its rate.
  const fps = meanFps(scan.cutOff ? [] : times, first.info.fps);
  const isUneven =
    !times.some(Number.isNaN) && times.some((time, at) => Math.abs(time - at / fps) > TIME_TOLERANCE);
  return {
    ...numberFrames(order, scan),
    frames: order.length,
    fps,
    times: isUneven ? times : null,
    cutOff: scan.cutOff,
  };
}

/** The packets that present a frame, in order; null where the scan cannot tell. */
function predictOrder(scan: Scan, first: FirstFrame): number[] | null {
  const { codec, intraOnly, interlaced } = first;
  if (!intraOnly && !FRAME_A_PACKET.test(codec)) return null;
  if (codec === "mpeg4" && scan.smallestPacketBytes <= PLACEHOLDER_BYTES) return null;
  // Each field may have a packet of its own.
  if (interlaced && (codec === "h264" || codec === "hevc" || codec === "mjpeg")) return null;

  const order = first.reorders ? sortByTime(scan, first) : scan.times.map((_, packet) => packet);
  const start = order?.indexOf(first.packet) ?? -1;
  if (!order || start < 0) return null;
  // A stream can begin to reorder after the part that was probed.
  if (!first.reorders && !intraOnly && scan.times.some((time, at) => time < scan.times[at - 1]!)) return null;
  return order.slice(start).filter((packet) => !scan.hidden.has(packet));
}

function sortByTime({ times, clockRestarts }: Scan, { timed }: FirstFrame): number[] | null {
  if (!timed || clockRestarts || times.some(Number.isNaN)) return null;
  const order = times.map((_, packet) => packet).sort((a, b) => times[a]! - times[b]!);
  const plausible = order.every(
    (packet, at) => Math.abs(packet - at) <= FURTHEST_REORDER && times[packet] !== times[order[at - 1] ?? -1],
  );
  // Times that never leave the stored order are what a muxer writes when it does not know the real ones.
  return plausible && order.some((packet, at) => packet !== at) ? order : null;
}

/** The packets that present a frame, from the last of `keyframes` or else from the start. */
async function decodeOrder(path: string, keyframes: Keyframe[], signal: AbortSignal): Promise<number[]> {
  const decoder = await StreamDecoder.open(path);
  try {
    if (keyframes.length > 0) await decoder.restart(keyframes, keyframes.length - 1);
    const order = new Set<number>();
    for (let next = await decoder.next(); next; next = await decoder.next()) {
      next.pixels.free();
      order.add(next.packet);
      signal.throwIfAborted();
    }
    return [...order];
  } finally {
    decoder.close();
  }
}

function numberFrames(order: number[], scan: Scan): Pick<FrameIndex, "frameOfPacket" | "keyframes"> {
  const frameOfPacket = scan.times.map(() => 0);
  order.forEach((packet, at) => (frameOfPacket[packet] = at + 1));
  const keyframes: Keyframe[] = [];
  for (const keyframe of scan.keyframes) {
    const frame = frameOfPacket[keyframe.packet]!;
    if (frame > (keyframes.at(-1)?.frame ?? 0)) keyframes.push({ ...keyframe, frame });
  }
  return { frameOfPacket, keyframes };
}

function meanFps(times: number[], declared: number): number {
  const measured = (times.length - 1) / times.at(-1)!;
  return Number.isFinite(measured) && Math.abs(measured / declared - 1) > FPS_TOLERANCE ? measured : declared;
}
