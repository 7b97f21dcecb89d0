import type { Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import { meanColour } from "../crop.ts";
import type { Follower } from "../follower.ts";
import type { FollowerOptions } from "../open-follower.ts";
import { openSiameseFollower, type Find } from "../siamese/siamese-follower.ts";
import type { SiameseNetwork } from "../siamese/siamese-network.ts";
import { bestCell, boxInFrame, cropAround } from "./transt-geometry.ts";
import { TRANST } from "./transt-network.ts";

const SEARCH_FACTOR = 4;
const TEMPLATE_FACTOR = 2;

/** The template and the colour of the padding both come from the first frame, and never change. */
export async function startTranst(
  network: SiameseNetwork<"logits" | "boxes">,
  firstFrame: Picture,
  firstBox: Box,
  { searchFactor = SEARCH_FACTOR },
): Promise<Find> {
  const fill = meanColour(firstFrame);
  const search = await network.lookFor([
    cropAround(firstFrame, firstBox, TEMPLATE_FACTOR, TRANST.template.side, fill),
  ]);

  return async (frame, previous) => {
    const { logits, boxes } = await search(
      cropAround(frame, previous, searchFactor, TRANST.search.side, fill),
    );
    const { cell, score } = bestCell(logits.data);
    const box = boxInFrame(boxes.data.subarray(4 * cell), previous, searchFactor, frame);
    return { box, score, found: score > 0.5 };
  };
}

export const openTranstFollower = (model: ModelFile, options: FollowerOptions): Promise<Follower> =>
  openSiameseFollower(TRANST, startTranst, model, options);
