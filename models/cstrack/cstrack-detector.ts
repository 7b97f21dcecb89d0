import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { openJointDetector, type JointModel } from "../joint/joint-detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { decodeCstrack } from "./decode-cstrack.ts";
import { CSTRACK } from "./cstrack-network.ts";

const MODEL: JointModel = {
  revision: "cstrack-1",
  network: CSTRACK,
  decode: decodeCstrack,
  tracker: { threshold: 0.5, trustsFirstFrame: false },
};

export const openCstrackDetector = (model: ModelFile, options: DetectorOptions): Promise<Detector> =>
  openJointDetector(MODEL, model, options);
