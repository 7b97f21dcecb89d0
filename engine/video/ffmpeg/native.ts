import { AV_LOG_QUIET } from "node-av/constants";
import { CodecContext, FFmpegError, Frame, Log, Packet, type Codec } from "node-av/lib";

Log.setLevel(AV_LOG_QUIET);

export type Options = Record<string, string | number>;

/** Throws where an FFmpeg call gave an error code. */
export const check = (code: number, action: string): void => FFmpegError.throwIfError(code, action);

export function newFrame(): Frame {
  const frame = new Frame();
  frame.alloc();
  return frame;
}

export function newPacket(): Packet {
  const packet = new Packet();
  packet.alloc();
  return packet;
}

/** Opens a decoder or an encoder, once `prepare` has described the pictures to it. */
export function openCodec(codec: Codec | null, options: Options, prepare?: (context: CodecContext) => void) {
  if (!codec) throw new Error("This build of FFmpeg lacks the codec.");
  const context = new CodecContext();
  context.allocContext3(codec);
  prepare?.(context);
  // Not through a dictionary: node-av's open2Sync frees one that the garbage collector then frees again.
  for (const [name, value] of Object.entries(options))
    check(context.setOption(name, value), `Setting ${name}`);
  const code = context.open2Sync(codec);
  if (code < 0) context.freeContext();
  check(code, `Opening ${codec.name}`);
  return context;
}
