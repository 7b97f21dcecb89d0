import { rounded } from "../../shared/box.ts";
import type { followingCalls } from "../../shared/calls/following.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { follow, followSetup } from "../following/follow-tracks.ts";
import { createFollowing } from "../following/following.ts";
import type { JobControls } from "../jobs.ts";

export function followingHandlers({
  host,
  jobs,
  project,
  onClose,
}: EngineParts): Handlers<typeof followingCalls> {
  const following = createFollowing(host);
  onClose(() => following.close());

  /** A download is a job, so that it shows and can be stopped, unless another job has that place. */
  function outlineSetup(video: number) {
    const setUp = (job?: JobControls) =>
      followSetup(project(), video, { preset: "balanced", device: "auto" }, job);
    return jobs.current ? setUp() : jobs.run("download", setUp);
  }

  return {
    follow: (request) => jobs.run("follow", (job) => follow(project(), following, request, job)),
    prepareOutline: async ({ video }) => following.warmUp(await outlineSetup(video), true),
    async outline({ video, frame, hint }) {
      const box = await following.outline(await outlineSetup(video), frame, hint);
      return box && rounded(box);
    },
  };
}
