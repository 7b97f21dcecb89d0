import { createHash } from "node:crypto";
import type { Detection } from "../../shared/detection.ts";
import { detectionRate } from "../../shared/linking/detection-rate.ts";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { distinctDetections, LOWEST_SCORE } from "../distinct-detections.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { openNetwork } from "../runtime/network.ts";
import { openSession } from "../runtime/session.ts";
import { readModelFile } from "../store/read-model-file.ts";
import { namesByIndex } from "./class-names.ts";
import { findLayout, unknownLayout } from "./find-layout.ts";
import { asFloat, fitGraph } from "./fit-graph.ts";
import { chooseInput } from "./input-size.ts";
import type { Candidate } from "./layout.ts";
import { readOnnx } from "./onnx-file.ts";
import { pictureInput } from "./picture-input.ts";

/** Raise it with any change to the detections, so that cached ones are not used. */
const REVISION = 1;

const isUsable = ({ x, y, width, height, score }: Candidate) =>
  score >= LOWEST_SCORE && width > 0 && height > 0 && Number.isFinite(x + y + width + height);

/** A detector of any known layout, YOLOX from the catalogue included. */
export async function openOnnxDetector(model: ModelFile, options: DetectorOptions): Promise<Detector> {
  const { video, preset } = options;
  const file = findLayout(readOnnx(await readModelFile(model), model.path));
  const { layout } = file;
  const { input, place } = chooseInput(file, video.info);
  const labels = namesByIndex(model.classes, layout.classCount);

  function cannotRun(cause: unknown): never {
    if (cause instanceof UserError) throw cause;
    const remedy = "Export it again, or choose another model.";
    throw new UserError(`${model.path} cannot be run: ${describeError(cause)} ${remedy}`, { cause });
  }

  const fitted = fitGraph(file, input, layout.constants?.(input, video.info) ?? {});
  const network = await openNetwork((backend) => openSession(fitted, backend), options).catch(cannotRun);

  function inVideo({ x, y, width, height, score, index }: Candidate): Detection[] {
    if (index >= (layout.classCount ?? labels.size))
      throw new UserError(
        `${model.path} found class ${index}, but only classes 0 to ${labels.size - 1} are named. Name them all in its labels file.`,
      );
    const [across, down] = [video.info.width / place.width, video.info.height / place.height];
    const box = {
      x: (x - place.x) * across,
      y: (y - place.y) * down,
      width: width * across,
      height: height * down,
    };
    return labels.has(index) ? [{ ...box, score, label: labels.get(index)! }] : [];
  }

  async function detectIn(picture: Picture): Promise<Detection[]> {
    const results = await network
      .run({ [asFloat(file.picture.name)]: pictureInput(picture, place, input, layout.planes) })
      .catch(cannotRun);
    const outputs = layout.outputs.map((name) => results[asFloat(name)]!);
    const candidates = layout.decode(outputs, input, video.info);
    if (!candidates) throw unknownLayout(file);
    return distinctDetections(candidates.filter(isUsable).flatMap(inVideo), layout.maxOverlap);
  }

  const size = { width: place.width, height: place.height };
  const identity = createHash("sha256").update(JSON.stringify([model.sha256, model.classes]));
  return {
    get device() {
      return network.device;
    },
    cacheKey: `onnx-${REVISION}-${identity.digest("hex").slice(0, 16)}`,
    framesPerSecond: detectionRate(preset, video.info.fps),
    lens: { size, detectIn },
    detect: (frame) => video.read(frame, size).then(detectIn),
    close: () => network.close(),
  };
}
