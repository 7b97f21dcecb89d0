import { area, type Size } from "../../shared/box.ts";
import { detectionRate, strideOf } from "../../shared/linking/detection-rate.ts";
import type { Preset } from "../../shared/model-info.ts";
import { UserError } from "../../shared/user-error.ts";
import type { VideoInfo } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { detrInputSize } from "../detr/detr-input-size.ts";
import { FAIRMOT_TRACKER } from "../fairmot/fairmot-detector.ts";
import { decodeOnnx } from "../graph/decode-onnx.ts";
import { withinRanges } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Tensor } from "../graph/tensor.ts";
import { readOnnx } from "../onnx-detector/onnx-file.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { pixelsOf } from "../pixels-of.ts";
import { openNetwork } from "../runtime/network.ts";
import { openSession } from "../runtime/session.ts";
import { readModelFile } from "../store/read-model-file.ts";
import { decodeLearned } from "./decode-learned.ts";
import type { HeadOutputs } from "./heads.ts";
import { inputSize } from "./layout.ts";
import { learnedSettings } from "./learned-file.ts";

/** Raise it with any change to the detections, so that cached ones are not used. */
const REVISION = 2;

/** DETR takes about 2.4 times as long for a pixel. This leaves a margin for the rest of a look. */
const PIXELS_FOR_ONE_OF_DETR = 2;
const MOST_FRAMES_PER_SECOND = 30;

/** People's own objects often dart, so the time that the small network saves against DETR goes on more looks. */
function framesPerSecond(video: VideoInfo, input: Size, preset: Preset): number {
  const looks = Math.max((PIXELS_FOR_ONE_OF_DETR * area(detrInputSize(video, preset))) / area(input), 1);
  const stride = Math.ceil(strideOf(video.fps, detectionRate(preset, video.fps)) / looks);
  return Math.min(video.fps / stride, MOST_FRAMES_PER_SECOND);
}

export async function openLearnedDetector(model: ModelFile, options: DetectorOptions): Promise<Detector> {
  const { video, preset } = options;
  const bytes = await readModelFile(model);
  const file = readOnnx(bytes, model.path);
  const { labels, pixels, ranges } = learnedSettings(file);
  const size = inputSize(video.info, pixels);
  const network = await openNetwork<keyof HeadOutputs<Tensor>>(
    (backend) =>
      openSession(
        backend.device.kind === "cpu"
          ? encodeOnnx(withinRanges(decodeOnnx(file.model.graph!), ranges))
          : bytes,
        backend,
      ),
    options,
  ).catch((cause: unknown) => {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      `${model.path} was changed after it was learned, and cannot be run. Use the original file.`,
      { cause },
    );
  });

  return {
    get device() {
      return network.device;
    },
    get cacheKey() {
      return `learned-${REVISION}-${model.sha256.slice(0, 16)}-${network.device.kind}`;
    },
    framesPerSecond: framesPerSecond(video.info, size, preset),
    slowRate: detectionRate(preset, video.info.fps),
    tracker: FAIRMOT_TRACKER,
    detect: async (frame) =>
      decodeLearned(await network.run(pixelsOf(await video.read(frame, size))), labels, video.info),
    close: () => network.close(),
  };
}
