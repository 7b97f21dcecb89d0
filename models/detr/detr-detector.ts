import { join } from "node:path";
import { area, type Size } from "../../shared/box.ts";
import { detectionRate } from "../../shared/linking/detection-rate.ts";
import type { Device, Preset } from "../../shared/model-info.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { openCachedSession } from "../runtime/cached-session.ts";
import { openNetwork } from "../runtime/network.ts";
import type { Precision } from "./build-detr-model.ts";
import { detrDetections } from "./detr-detections.ts";
import { detrInputs } from "./detr-network.ts";

/** Raise it with any change to the graph or the detections, so that cached ones are not used. */
const REVISION = 5;

/** More pixels find smaller objects, and take proportionally longer. DETR was trained on up to 1333 × 800. */
const MOST_PIXELS: Record<Preset, number> = { fast: 640 * 480, balanced: 960 * 540, best: 1333 * 800 };
/** Below this, the trunk leaves too few cells to tell objects apart. */
const FEWEST_PIXELS = 640 * 360;

export function detrInputSize(video: Size, preset: Preset): Size {
  const pixels = Math.min(Math.max(area(video), FEWEST_PIXELS), MOST_PIXELS[preset]);
  const scaled = (side: number) => Math.max(Math.round(side * Math.sqrt(pixels / area(video))), 1);
  return { width: scaled(video.width), height: scaled(video.height) };
}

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

  return {
    get device() {
      return network.device;
    },
    get cacheKey() {
      return `${graphName(network.device)}-${size.width}x${size.height}`;
    },
    framesPerSecond: detectionRate(preset),
    detect: async (frame) =>
      detrDetections(await network.run(detrInputs(await video.read(frame, size))), video.info),
    close: () => network.close(),
  };
}
