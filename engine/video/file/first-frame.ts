import {
  AV_CODEC_PROP_INTRA_ONLY,
  AV_FRAME_FLAG_INTERLACED,
  AV_TIME_BASE,
  AVFMT_NOTIMESTAMPS,
} from "node-av/constants";
import { avGetCodecName, type Frame } from "node-av/lib";
import type { VideoInfo } from "../../../shared/video.ts";
import { turned, turnOf, type Turn } from "../ffmpeg/decoded.ts";
import { notAVideo, ratio, type Demuxer } from "../ffmpeg/demuxer.ts";
import { StreamDecoder } from "../ffmpeg/stream-decoder.ts";

const UNKNOWN_FPS = 25;
/** A higher rate is the tick of a container's clock, not a camera's. */
const HIGHEST_FPS = 10_000;

/** What a file's header and its first frame tell. */
export interface FirstFrame {
  /** `frames` and `fps` are the header's claims. */
  info: VideoInfo;
  turn: Turn;
  /** The packet that held the frame. A recording that starts mid-stream has useless ones before it. */
  packet: number;
  codec: string;
  intraOnly: boolean;
  interlaced: boolean;
  /** Whether the stream may store frames in another order than it presents them. */
  reorders: boolean;
  /** False where FFmpeg makes timestamps up. */
  timed: boolean;
}

/** The caller frees the pixels. */
export async function readFirstFrame(path: string): Promise<{ facts: FirstFrame; pixels: Frame }> {
  const decoder = await StreamDecoder.open(path, 1);
  try {
    const first = await decoder.next();
    if (!first) throw notAVideo(path);
    const { pixels, packet } = first;
    const { stream, context } = decoder.demuxer;
    const turn = turnOf(pixels);
    const aspect = ratio(stream.sampleAspectRatio) || ratio(pixels.sampleAspectRatio) || 1;
    const timed = !((context.iformat?.flags ?? 0) & AVFMT_NOTIMESTAMPS);
    const facts = {
      info: {
        ...turned(pixels, turn),
        ...claimedLength(decoder.demuxer, timed),
        pixelAspect: turn.transpose ? 1 / aspect : aspect,
      },
      turn,
      packet,
      codec: avGetCodecName(stream.codecpar.codecId) ?? "",
      intraOnly: stream.codecpar.hasProperties(AV_CODEC_PROP_INTRA_ONLY),
      interlaced: pixels.hasFlags(AV_FRAME_FLAG_INTERLACED),
      reorders: stream.codecpar.videoDelay > 0,
      timed,
    };
    return { facts, pixels };
  } finally {
    decoder.close();
  }
}

function claimedLength({ stream, context }: Demuxer, timed: boolean) {
  const rates = [...(timed ? [] : [stream.codecpar.frameRate]), stream.avgFrameRate, stream.rFrameRate];
  const fps = rates.map(ratio).find((rate) => rate > 0 && rate < HIGHEST_FPS) ?? UNKNOWN_FPS;
  const seconds =
    stream.duration > 0n
      ? Number(stream.duration) * ratio(stream.timeBase)
      : Number(context.duration) / AV_TIME_BASE;
  return { fps, frames: Math.max(1, Math.round(seconds * fps)) };
}
