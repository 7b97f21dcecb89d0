import { join } from "node:path";
import { AV_PKT_DATA_DISPLAYMATRIX } from "node-av/constants";
import { FormatContext, type Packet, type Stream } from "node-av/lib";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import type { Size } from "../../../shared/box.ts";
import { Demuxer } from "../ffmpeg/demuxer.ts";
import { check } from "../ffmpeg/native.ts";
import { writeVideo, type Encoding } from "../writing/write-video.ts";
import { drawCode } from "./frame-code.ts";

export const CLIP_SIZE = { width: 160, height: 96 };

export const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** H.264 with B-frames, and a keyframe every 12 frames. `more` adds x264's own settings. */
export const h264 = (more = ""): Partial<Encoding> => ({
  options: { preset: "veryfast", "x264-params": `keyint=12:scenecut=0:bframes=3:b-adapt=0:${more}` },
});

/** A clip whose frames show `codes`, in a folder that is removed after the test. */
export async function makeClip(
  name: string,
  encoding = h264(),
  codes = range(1, 60),
  size: Size = CLIP_SIZE,
) {
  const path = join(scratchFolder(), name);
  const pictures = codes.map((code) => drawCode(code, size));
  await writeVideo(path, pictures, {
    codec: "libx264",
    output: "yuv420p",
    fps: 25,
    options: {},
    ...encoding,
  });
  return path;
}

interface Changes {
  stream?(stream: Stream, file: FormatContext): void;
  /** Gives false to leave the packet out. */
  packet?(packet: Packet, number: number): boolean | void;
}

/** Copies a clip's packets into another file, with changes. */
export async function remux(source: string, name: string, changes: Changes = {}): Promise<string> {
  const path = join(scratchFolder(), name);
  const demuxer = await Demuxer.open(source);
  const file = new FormatContext();
  check(file.allocOutputContext2(null, null, path), name);
  const stream = file.newStream();
  demuxer.stream.codecpar.copy(stream.codecpar);
  stream.codecpar.codecTag = 0;
  stream.timeBase = demuxer.stream.timeBase;
  changes.stream?.(stream, file);
  check(await file.openOutput(), name);
  check(await file.writeHeader(), name);
  while (demuxer.read()) {
    if (changes.packet?.(demuxer.packet, demuxer.number) === false) continue;
    demuxer.packet.rescaleTs(demuxer.stream.timeBase, stream.timeBase);
    check(file.writeFrameSync(demuxer.packet), name);
  }
  check(await file.writeTrailer(), name);
  await file.closeOutput();
  file.freeContext();
  demuxer.close();
  return path;
}

/** A copy that is shown with (x, y) at (ax + cy, bx + dy). */
export function withMatrix(source: string, [a, b, c, d]: number[]): Promise<string> {
  const matrix = Int32Array.from([a!, b!, 0, c!, d!, 0, 0, 0, 2 ** 14], (cell) => cell * 2 ** 16);
  return remux(source, "turned.mp4", {
    stream: ({ codecpar }) =>
      codecpar.addCodedSideData(AV_PKT_DATA_DISPLAYMATRIX, Buffer.from(matrix.buffer)),
  });
}
