import { UserError } from "../../shared/user-error.ts";
import type { FrameSource } from "../../shared/video.ts";
import { Converter } from "./ffmpeg/converter.ts";
import { bytesOf, share, type Decoded } from "./ffmpeg/decoded.ts";
import type { Footage, VideoFacts } from "./footage.ts";
import { inTurn } from "./in-turn.ts";
import { openFootage } from "./open-footage.ts";

/** Frames can only be decoded forward, so reading backward decodes a run of them and keeps it. */
const BACKWARD_RUN_BYTES = 192 * 2 ** 20;
/** A longer step back is a jump, after which the frames before are not expected to be read. */
const LONGEST_STEP = 16;

/** Its calls may overlap: they are answered in the order in which they were made. */
export interface OpenVideo extends FrameSource, VideoFacts {
  /** The frame as its codec gave it, for the caller to free. */
  decode(frame: number): Promise<Decoded>;
  /** Waits for the reads that have been asked for. Never fails. */
  close: () => Promise<void>;
}

/** Opens a video file, a folder of images or a MOT sequence folder. With `indexFolder`, indexes are cached there. */
export async function openVideo(path: string, options: { indexFolder?: string } = {}): Promise<OpenVideo> {
  const footage = await openFootage(path, options.indexFolder);
  const video = readFootage(footage);
  const { close } = video;
  return Object.assign(video, { close: () => close().then(footage.stopIndexing) });
}

/** A reader with a decoder of its own. Closing it leaves the footage to its other readers. */
export function readFootage(footage: Footage): OpenVideo {
  const cursor = footage.openCursor();
  const converter = new Converter();
  const decoding = inTurn();
  const run = new Map<number, Decoded>();
  let [lastFrame, frameBytes, closed] = [0, 1, false];

  function dropRun(): void {
    for (const { pixels } of run.values()) pixels.free();
    run.clear();
  }

  async function decodeNow(frame: number): Promise<Decoded> {
    if (closed) throw new UserError(`${footage.name} has been closed.`);
    const step = lastFrame - frame;
    lastFrame = frame;
    const kept = run.get(frame);
    if (kept) return share(kept);
    dropRun();
    if (step > 0 && step <= LONGEST_STEP && Number.isInteger(frame)) {
      const from = Math.max(footage.startOf(frame), frame - Math.floor(BACKWARD_RUN_BYTES / frameBytes));
      for (let earlier = from; earlier < frame; earlier++) run.set(earlier, (await cursor.decode(earlier))!);
    }
    const decoded = (await cursor.decode(frame))!;
    frameBytes = bytesOf(decoded);
    return decoded;
  }

  const decode = (frame: number) => decoding(() => decodeNow(frame));
  return {
    name: footage.name,
    fingerprint: footage.fingerprint,
    info: footage.info,
    indexed: footage.indexed,
    get warning() {
      return footage.warning;
    },
    decode,
    async read(frame, size = footage.info) {
      const decoded = await decode(frame);
      return converter.picture(decoded, size).finally(() => decoded.pixels.free());
    },
    async close() {
      await decoding(() => {
        closed = true;
        dropRun();
        cursor.close();
      });
      await converter.close();
    },
  };
}
