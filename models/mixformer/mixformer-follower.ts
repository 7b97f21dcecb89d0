import type { Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Follower } from "../follower.ts";
import type { FollowerOptions } from "../open-follower.ts";
import { openSiameseFollower, type Find } from "../siamese/siamese-follower.ts";
import type { SiameseNetwork } from "../siamese/siamese-network.ts";
import { boxInFrame, cropAround } from "./mixformer-geometry.ts";
import { MIXFORMER } from "./mixformer-network.ts";
import { CONFIDENT, OnlineTemplates, type Renewal } from "./online-templates.ts";

/** The authors' defaults, for footage of no particular kind. */
const SEARCH_FACTOR = 5;
const RENEWAL: Renewal = { capacity: 3, interval: 200, decay: 1 };
const TEMPLATE_FACTOR = 2;

export async function startMixformer(
  network: SiameseNetwork<"corners" | "score">,
  firstFrame: Picture,
  firstBox: Box,
  { searchFactor = SEARCH_FACTOR, renewal = RENEWAL },
): Promise<Find> {
  const cutTemplate = (frame: Picture, box: Box) =>
    cropAround(frame, box, TEMPLATE_FACTOR, MIXFORMER.template.side);
  const templates = new OnlineTemplates(cutTemplate(firstFrame, firstBox), renewal);
  const lookForTemplates = () => network.lookFor([templates.first, ...templates.online]);
  let search = await lookForTemplates();

  return async (frame, previous) => {
    const result = await search(cropAround(frame, previous, searchFactor, MIXFORMER.search.side));
    const box = boxInFrame(result.corners.data, previous, searchFactor, frame);
    const score = result.score.data[0]!;
    if (templates.offer(score, () => cutTemplate(frame, box))) search = await lookForTemplates();
    return { box, score, found: score > CONFIDENT };
  };
}

export const openMixformerFollower = (model: ModelFile, options: FollowerOptions): Promise<Follower> =>
  openSiameseFollower(MIXFORMER, startMixformer, model, options);
