import { join } from "node:path";
import { detectionRate } from "../../shared/linking/detection-rate.ts";
import type { Device } from "../../shared/model-info.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { openCachedSession } from "../runtime/cached-session.ts";
import { openNetwork } from "../runtime/network.ts";
import type { Precision } from "./build-detr-model.ts";
import { detrDetections } from "./detr-detections.ts";
import { detrInputSize } from "./detr-input-size.ts";
import { detrInputs } from "./detr-network.ts";

/** Raise it with any change to the graph or the detections, so that cached ones are not used. */
const REVISION = 5;

const precisionOn = (device: Device): Precision => (device.kind === "cpu" ? "int8" : "float32");

export async function openDetrDetector(model: ModelFile, options: DetectorOptions): Promise<Detector> {
  const { video, preset, cacheFolder } = options;
  const size = detrInputSize(video.info, preset);
  const graphName = (device: Device) =>
    `detr-${REVISION}-${model.sha256.slice(0, 16)}-${precisionOn(device)}`;

  const network = await openNetwork<"logits" | "boxes">(
    (backend) =>
      openCachedSession(join(cacheFolder, `${graphName(backend.device)}.onnx`), backend, async () => {
        const { buildDetrModel } = await import("./build-detr-model.ts");
        return buildDetrModel(model, precisionOn(backend.device));
      }),
    options,
  );
  const detectIn = async (picture: Picture) =>
    detrDetections(await network.run(detrInputs(picture)), video.info);

  return {
    get device() {
      return network.device;
    },
    get cacheKey() {
      return `${graphName(network.device)}-${size.width}x${size.height}`;
    },
    framesPerSecond: detectionRate(preset, video.info.fps),
    lens: { size, detectIn },
    detect: (frame) => video.read(frame, size).then(detectIn),
    close: () => network.close(),
  };
}
