import { area } from "../../shared/box.ts";
import { detectionRate } from "../../shared/linking/detection-rate.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { decodeOnnx } from "../graph/decode-onnx.ts";
import { withinRanges } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Tensor } from "../graph/tensor.ts";
import { readOnnx } from "../onnx-detector/onnx-file.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { openNetwork } from "../runtime/network.ts";
import { openSession } from "../runtime/session.ts";
import { readModelFile } from "../store/read-model-file.ts";
import { decodeLearned } from "./decode-learned.ts";
import type { HeadOutputs } from "./heads.ts";
import { inputSize, pictureInput } from "./layout.ts";
import { learnedSettings } from "./learned-file.ts";

/** Raise it with any change to the detections, so that cached ones are not used. */
const REVISION = 1;

/** At this size, a frame takes as long as one of a stock detector. */
const STOCK_PIXELS = 900_000;
const MOST_EXTRA_LOOKS = 2.5;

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
  );

  return {
    get device() {
      return network.device;
    },
    get cacheKey() {
      return `learned-${REVISION}-${model.sha256.slice(0, 16)}-${network.device.kind}`;
    },
    // People's own objects often dart, so the time that the small network saves goes on more looks.
    framesPerSecond:
      detectionRate(preset) * Math.min(Math.max(STOCK_PIXELS / area(size), 1), MOST_EXTRA_LOOKS),
    detect: async (frame) =>
      decodeLearned(await network.run(pictureInput(await video.read(frame, size))), labels, video.info),
    close: () => network.close(),
  };
}
