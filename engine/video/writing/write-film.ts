import type { Size } from "../../../shared/box.ts";
import type { VideoInfo } from "../../../shared/video.ts";
import type { MarkedFrame } from "../decoder-calls.ts";
import { Converter } from "../ffmpeg/converter.ts";
import type { OpenVideo } from "../open-video.ts";
import { drawBoxes } from "./draw-boxes.ts";
import { writeVideo } from "./write-video.ts";

const H264 = { codec: "libx264", options: { preset: "veryfast", crf: 20, threads: 0 } };
const VP9 = {
  codec: "libvpx-vp9",
  options: {
    deadline: "realtime",
    "cpu-used": 8,
    "row-mt": 1,
    "lag-in-frames": 0,
    crf: 28,
    b: 0,
    threads: 0,
  },
};

/** On Linux x264 aligns large blocks to 2 MiB, at which Electron's allocator ends the process. */
const CODEC = process.platform === "linux" && process.versions.electron ? VP9 : H264;

/** Square pixels, and the even sides that players need. */
function filmSize({ width, height, pixelAspect }: VideoInfo): Size {
  const even = (length: number) => 2 * Math.max(1, Math.round(length / 2));
  return { width: even(width * pixelAspect), height: even(height) };
}

/** Writes an MP4 of these frames with their boxes and IDs drawn on. */
export async function writeFilm(
  video: OpenVideo,
  frames: AsyncIterable<MarkedFrame>,
  path: string,
  fps: number,
): Promise<void> {
  const size = filmSize(video.info);
  const converter = new Converter();
  async function* pictures() {
    for await (const { frame, boxes } of frames) {
      const decoded = await video.decode(frame);
      const picture = await converter.picture(decoded, size, "yuv420p").finally(() => decoded.pixels.free());
      drawBoxes(picture, boxes, video.info);
      yield picture;
    }
  }
  const encoding = { ...CODEC, container: "mp4", input: "yuv420p", output: "yuv420p", fps } as const;
  await writeVideo(path, pictures(), encoding).finally(() => converter.close());
}
