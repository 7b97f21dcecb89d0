import type { ModelFile } from "../catalogue.ts";
import type { Detector } from "../detector.ts";
import { openJointDetector, type JointModel } from "../joint/joint-detector.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { decodeFairmot } from "./decode-fairmot.ts";
import { FAIRMOT } from "./fairmot-network.ts";

const MODEL: JointModel = {
  revision: "fairmot-1",
  network: FAIRMOT,
  decode: decodeFairmot,
  tracker: { threshold: 0.4, trustsFirstFrame: true },
};

export const openFairmotDetector = (model: ModelFile, options: DetectorOptions): Promise<Detector> =>
  openJointDetector(MODEL, model, options);
