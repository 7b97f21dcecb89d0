import { detectionRate } from "../../shared/linking/detection-rate.ts";
import type { OnlineSettings } from "../../shared/linking/online/settings.ts";
import { SETTINGS } from "../../shared/linking/settings.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { pixelsOf } from "../pixels-of.ts";
import { openNetwork } from "../runtime/network.ts";
import { toDetection, type Decode } from "./decode.ts";
import { INPUT_SIZE, patchesAt, type JointNetwork } from "./joint-network.ts";
import { jointSessions } from "./joint-sessions.ts";
import { fittedSize, letterbox } from "./letterbox.ts";

export interface JointModel {
  /** Raise the number in it with any change to the graphs or the detections, so that cached ones are not used. */
  revision: string;
  network: JointNetwork;
  decode: Decode;
  tracker: OnlineSettings;
}

export async function openJointDetector(
  { revision, network, decode, tracker }: JointModel,
  model: ModelFile,
  options: DetectorOptions,
): Promise<Detector> {
  const { video, preset } = options;
  const sessions = jointSessions(`${revision}-${model.sha256.slice(0, 16)}`, network, model, options);
  const parts = await openNetwork(sessions.open, options);
  const fitted = fittedSize(video.info, INPUT_SIZE);
  // Shrinking exactly as the authors do would take as long as a GPU's network. The decoder does it meanwhile.
  const read = (frame: number) =>
    video.read(frame, parts.device.kind === "gpu" && fitted.width < video.info.width ? fitted : undefined);

  return {
    get device() {
      return parts.device;
    },
    get cacheKey() {
      return sessions.trunkName();
    },
    framesPerSecond: detectionRate(preset, video.info.fps),
    tracker,
    async detect(frame) {
      const maps = await parts.run(pixelsOf(letterbox(await read(frame), INPUT_SIZE)));
      const headsAt = async (cells: number[]) =>
        cells.length ? parts.run({ patches: patchesAt(maps.features!, cells) }) : {};
      const found = await decode({ input: INPUT_SIZE, maps, headsAt }, SETTINGS.minScore);
      return found.map((one) => toDetection(one, INPUT_SIZE, video.info));
    },
    close: () => parts.close(),
  };
}
