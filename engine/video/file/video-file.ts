import { open } from "node:fs/promises";
import { basename, parse } from "node:path";
import { type Frame, InputFormat } from "node-av/lib";
import { UserError } from "../../../shared/user-error.ts";
import { buildIndex } from "./build-index.ts";
import { FileCursor, type VideoFile } from "./file-cursor.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { readFirstFrame } from "./first-frame.ts";
import type { Footage } from "../footage.ts";
import { keyframeBefore, type FrameIndex } from "./frame-index.ts";
import { loadIndex, saveIndex } from "./index-cache.ts";

const PLAYLIST_FORMATS = ["hls", "dash", "concat", "imf", "sdp"];
const HEAD_BYTES = 4096;
/** Whoever opens a video to show it asks for its first frame well within this. */
const KEEP_FIRST_MS = 3000;

/** Returns once the first frame is known to decode. Indexing goes on behind. */
export async function openVideoFile(path: string, indexFolder?: string): Promise<Footage> {
  await refusePlaylist(path);
  const [fingerprint, { facts: first, pixels }] = await Promise.all([
    fingerprintOf([path]),
    readFirstFrame(path),
  ]);
  const untaken: Frame[] = [pixels];
  setTimeout(() => untaken.pop()?.free(), KEEP_FIRST_MS).unref();
  const indexing = new AbortController();
  const info = { ...first.info };
  let index: FrameIndex | null = null;

  function adopt(complete: FrameIndex): void {
    index = complete;
    Object.assign(info, { frames: complete.frames, fps: complete.fps });
  }

  async function build(): Promise<void> {
    const built = await buildIndex(path, first, indexing.signal);
    if (indexFolder) await saveIndex(indexFolder, fingerprint, built);
    adopt(built);
  }

  const cached = indexFolder ? await loadIndex(indexFolder, fingerprint) : null;
  const indexed = cached ? Promise.resolve(adopt(cached)) : build();
  // Nobody has to wait for the index, so its failure must not count as unhandled.
  indexed.catch(() => undefined);

  const file: VideoFile = {
    path,
    name: parse(path).name,
    fingerprint,
    first,
    takeFirstPixels: () => untaken.pop(),
    info,
    indexed,
    get index() {
      return index;
    },
    get times() {
      return index?.times ?? null;
    },
    get exact() {
      return index !== null;
    },
    get warning() {
      return index?.cutOff
        ? `${basename(path)} is cut off: it has only frames 1 to ${info.frames}. If it is a copy, copy it again.`
        : null;
    },
    startOf: (frame) => index?.keyframes[keyframeBefore(index.keyframes, frame)]?.frame ?? 1,
    openCursor: (threads) => new FileCursor(file, threads),
    stopIndexing: () =>
      indexing.abort(new UserError(`${basename(path)} was closed before its frames were counted.`)),
  };
  return file;
}

/** A playlist would have FFmpeg open whatever it names, and its fingerprint would not cover the pictures. */
async function refusePlaylist(path: string): Promise<void> {
  const file = await open(path);
  // FFmpeg's probes read a little past the end, and expect zeros there.
  const head = Buffer.alloc(2 * HEAD_BYTES);
  await file.read(head, 0, HEAD_BYTES).finally(() => file.close());
  if (PLAYLIST_FORMATS.includes(InputFormat.probe(head.subarray(0, HEAD_BYTES), "list.m3u8")?.name ?? ""))
    throw new UserError(`${path} is a playlist, which only names other files. Open the video file itself.`);
}
