import type { Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Follower, Sighting } from "../follower.ts";
import type { FollowerOptions } from "../open-follower.ts";
import type { SiameseDesign } from "./siamese-design.ts";
import { openSiameseNetwork, type SiameseNetwork } from "./siamese-network.ts";

/** Finds one object in its next frame, near its previous box. */
export type Find = (frame: Picture, previous: Box) => Promise<Sighting>;

/** A tracker's own logic, which begins by cutting its template. */
type Start<Output extends string> = (
  network: SiameseNetwork<Output>,
  firstFrame: Picture,
  firstBox: Box,
  settings: { searchFactor?: number },
) => Promise<Find>;

/** As the authors' trackers do, it goes on from each box whatever its score, and uses no other keyframe. */
export async function openSiameseFollower<Output extends string>(
  design: SiameseDesign<Output>,
  start: Start<Output>,
  model: ModelFile,
  options: FollowerOptions,
): Promise<Follower> {
  const network = await openSiameseNetwork(design, model, options);
  return {
    get device() {
      return network.device;
    },
    async begin(anchor) {
      const find = await start(network, await options.video.read(anchor.frame), anchor, options);
      let previous: Box = anchor;
      return {
        async step(frame) {
          const sighting = await find(await options.video.read(frame), previous);
          previous = sighting.box;
          return sighting;
        },
      };
    },
    close: () => network.close(),
  };
}
