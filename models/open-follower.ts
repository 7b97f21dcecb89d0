import type { Follower } from "./follower.ts";
import type { DetectorOptions } from "./open-detector.ts";

export interface FollowerOptions extends DetectorOptions {
  /** The search window's side over √(width × height) of the box. The model's own where absent. */
  searchFactor?: number;
}

/** Each network is imported only when it is needed. */
export async function openFollower(options: FollowerOptions): Promise<Follower> {
  const { model } = options;
  switch (model.network) {
    case "sam2":
      return (await import("./sam2/sam2-follower.ts")).openSam2Follower(model, options);
    case "vittrack":
      return (await import("./vittrack/vittrack-follower.ts")).openVittrackFollower(model, options);
    case "mixformer":
      return (await import("./mixformer/mixformer-follower.ts")).openMixformerFollower(model, options);
    case "transt":
      return (await import("./transt/transt-follower.ts")).openTranstFollower(model, options);
    default:
      throw new Error(`${model.title} is not a follower.`);
  }
}
