import {
  AV_BUFFERSRC_FLAG_KEEP_REF,
  AVCOL_RANGE_JPEG,
  AVCOL_SPC_BT470BG,
  AVCOL_SPC_BT709,
  AVCOL_SPC_SMPTE170M,
  AVCOL_SPC_UNSPECIFIED,
  type AVPixelFormat,
} from "node-av/constants";
import { avGetPixFmtName, FilterGraph, type Frame } from "node-av/lib";
import type { Box, Size } from "../../../shared/box.ts";
import type { Picture, StagePicture } from "../../../shared/video.ts";
import { turned, uprightSize, type Decoded, type Turn } from "./decoded.ts";
import { inTurn } from "../in-turn.ts";
import { check, newFrame } from "./native.ts";

/** A model reads at two or three sizes by turns, and setting a graph up costs more than using it. */
const KEPT_GRAPHS = 4;
const HAS_ALPHA = /^(yuva|gbrap|ya\d|pal8|ayuv|vuya)|rgba|bgra|argb|abgr/;

/** The formats that pictures are converted to, with the colour that each one implies. */
const OUTPUTS = {
  rgba: "",
  rgb24: "",
  yuvj420p: ":out_color_matrix=bt601:out_range=full",
  yuv420p: ":out_color_matrix=bt709:out_range=limited",
};

/** The colour matrices that every browser converts as FFmpeg does. FFmpeg takes an untagged video for BT.601. */
const BROWSER_MATRICES = new Map<number, StagePicture["matrix"]>([
  [AVCOL_SPC_BT709, "bt709"],
  [AVCOL_SPC_BT470BG, "smpte170m"],
  [AVCOL_SPC_SMPTE170M, "smpte170m"],
  [AVCOL_SPC_UNSPECIFIED, "smpte170m"],
]);

export type Output = keyof typeof OUTPUTS;

const turning = ({ transpose, flipX, flipY }: Turn): string[] =>
  [transpose && "transpose=cclock_flip", flipX && "hflip", flipY && "vflip"].filter(
    (filter) => filter !== false,
  );

const formatOf = (pixels: Frame) => avGetPixFmtName(pixels.format as AVPixelFormat) ?? "";

const scaleFilter = (from: Size, to: Size) =>
  `scale=${to.width}:${to.height}:flags=${to.width < from.width || to.height < from.height ? "area" : "bicubic"}`;

function scaling(source: Frame, from: Size, to: Size, output: Output): string[] {
  const scale = scaleFilter(from, to) + OUTPUTS[output];
  // Frames are opaque: going through a format with no alpha drops it.
  const dropsAlpha = output === "rgba" && HAS_ALPHA.test(formatOf(source));
  return [scale, ...(dropsAlpha ? ["format=rgb24", "scale"] : []), `format=${output}`];
}

function toPicture(pixels: Frame): Picture {
  const { buffer, byteOffset, length } = pixels.toBuffer();
  const picture = {
    width: pixels.width,
    height: pixels.height,
    data: new Uint8Array(buffer, byteOffset, length),
  };
  pixels.free();
  return picture;
}

/** Scales, turns upright and converts colour, off the main thread. The caller still frees what it passes in. */
export class Converter {
  private readonly graphs = new Map<string, FilterGraph>();
  private readonly inTurn = inTurn();

  convert({ pixels, turn }: Decoded, size: Size, output: Output): Promise<Frame> {
    return this.run(pixels, [...scaling(pixels, pixels, turned(size, turn), output), ...turning(turn)]);
  }

  /** In another `output`, its data are that format's planes, end to end. */
  async picture(source: Decoded, size: Size, output: Output = "rgba"): Promise<Picture> {
    return toPicture(await this.convert(source, size, output));
  }

  async stagePicture(source: Decoded, size: Size): Promise<Omit<StagePicture, "frame">> {
    const { pixels, turn } = source;
    const [planes] = /^yuvj?420p/.exec(formatOf(pixels)) ?? [];
    const matrix = BROWSER_MATRICES.get(pixels.colorSpace);
    if (!planes || !matrix)
      return { ...(await this.picture(source, size)), format: "RGBX", matrix: "rgb", fullRange: true };
    const scaled = await this.run(pixels, [
      scaleFilter(pixels, turned(size, turn)),
      `format=${planes}`,
      ...turning(turn),
    ]);
    const fullRange = planes === "yuvj420p" || scaled.colorRange === AVCOL_RANGE_JPEG;
    return { ...toPicture(scaled), format: "I420", matrix, fullRange };
  }

  /** `part` lies inside the upright picture, which is `whole` in size unless the resolution has changed. */
  cut(source: Decoded, whole: Size, part: Box, size: Size, output: Output): Promise<Frame> {
    const own = uprightSize(source);
    const [across, down] = [own.width / whole.width, own.height / whole.height];
    const [x, y] = [Math.round(part.x * across), Math.round(part.y * down)];
    const [width, height] = [
      Math.max(1, Math.round(part.width * across)),
      Math.max(1, Math.round(part.height * down)),
    ];
    const filters = [
      ...turning(source.turn),
      `crop=${width}:${height}:${x}:${y}:exact=1`,
      ...scaling(source.pixels, { width, height }, size, output),
    ];
    return this.run(source.pixels, filters);
  }

  async crop(source: Decoded, whole: Size, part: Box, size: Size): Promise<Picture> {
    return toPicture(await this.cut(source, whole, part, size, "rgba"));
  }

  close(): Promise<void> {
    return this.inTurn(() => {
      for (const graph of this.graphs.values()) graph.free();
      this.graphs.clear();
    });
  }

  private run(pixels: Frame, filters: string[]): Promise<Frame> {
    const { width, height, format, colorSpace, colorRange } = pixels;
    const input = `video_size=${width}x${height}:pix_fmt=${format}:colorspace=${colorSpace}:range=${colorRange}`;
    const description = [`buffer@in=${input}:time_base=1/1`, ...filters, "buffersink@out"].join(",");
    return this.inTurn(async () => {
      const graph = this.graphFor(description);
      const [source, sink] = [graph.getFilter("buffer@in")!, graph.getFilter("buffersink@out")!];
      const result = newFrame();
      check(source.buffersrcAddFrameSync(pixels, AV_BUFFERSRC_FLAG_KEEP_REF), "Converting a frame");
      check(await sink.buffersinkGetFrame(result), "Converting a frame");
      return result;
    });
  }

  private graphFor(description: string): FilterGraph {
    let graph = this.graphs.get(description);
    if (!graph) {
      graph = new FilterGraph();
      graph.alloc();
      graph.nbThreads = 1;
      check(graph.parse2(description), description);
      check(graph.configSync(), description);
    }
    // A map keeps the order of insertion, so the first is the one longest unused.
    this.graphs.delete(description);
    this.graphs.set(description, graph);
    for (const [oldest, unused] of this.graphs) {
      if (this.graphs.size <= KEPT_GRAPHS) break;
      unused.free();
      this.graphs.delete(oldest);
    }
    return graph;
  }
}
