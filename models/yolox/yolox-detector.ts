import { detectionRate } from "../../shared/linking/detection-rate.ts";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { openNetwork } from "../runtime/network.ts";
import { openSession } from "../runtime/session.ts";
import { readModelFile } from "../store/read-model-file.ts";
import { trimYolox } from "./trim-yolox.ts";
import { readYolox } from "./yolox-file.ts";
import { yoloxDetections, yoloxInput } from "./yolox-tensors.ts";

/** Raise it with any change to the detections, so that cached ones are not used. */
const REVISION = 2;

export async function openYoloxDetector(model: ModelFile, options: DetectorOptions): Promise<Detector> {
  const { video, preset } = options;
  const yolox = readYolox(await readModelFile(model), model.path);
  const scale = Math.min(yolox.size.width / video.info.width, yolox.size.height / video.info.height);
  const scaled = (side: number) => Math.max(Math.round(side * scale), 1);
  const fitted = { width: scaled(video.info.width), height: scaled(video.info.height) };
  const zoom = { width: video.info.width / fitted.width, height: video.info.height / fitted.height };
  const { file, size } = trimYolox(yolox, fitted);
  const network = await openNetwork((backend) => openSession(file, backend), options).catch(
    (cause: unknown) => {
      if (cause instanceof UserError) throw cause;
      throw new UserError(
        `${model.path} cannot be run: ${describeError(cause)} Export it again, or choose another model.`,
        { cause },
      );
    },
  );

  return {
    get device() {
      return network.device;
    },
    cacheKey: `yolox-${REVISION}-${model.sha256.slice(0, 16)}`,
    framesPerSecond: detectionRate(preset),
    async detect(frame) {
      const results = await network.run({ [yolox.input]: yoloxInput(await video.read(frame, fitted), size) });
      return yoloxDetections(results[yolox.output]!.data, size, zoom, model.classes);
    },
    close: () => network.close(),
  };
}
