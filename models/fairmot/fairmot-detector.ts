import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { openJointDetector, type JointModel } from "../joint/joint-detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { decodeFairmot } from "./decode-fairmot.ts";
import { FAIRMOT } from "./fairmot-network.ts";

export const FAIRMOT_TRACKER = { threshold: 0.4, trustsFirstFrame: true };

const MODEL: JointModel = {
  revision: "fairmot-1",
  network: FAIRMOT,
  decode: decodeFairmot,
  tracker: FAIRMOT_TRACKER,
};

export const openFairmotDetector = (model: ModelFile, options: DetectorOptions): Promise<Detector> =>
  openJointDetector(MODEL, model, options);
