import type { trackingCalls } from "../../shared/calls/tracking.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { autoTrack } from "../tracking/auto-track.ts";
import { findDevice } from "../tracking/inference.ts";

export function trackingHandlers({
  host,
  jobs,
  project,
  isWatched,
}: EngineParts): Handlers<typeof trackingCalls> {
  let device: ReturnType<typeof findDevice> | undefined;
  const usualDevice = () => (device ??= findDevice(host));
  return {
    findDevice: usualDevice,
    async expectTrackingTime({ video, model, frames }) {
      const { expectedTimes } = await import("../tracking/expected-time.ts");
      return expectedTimes(model, await project().files.counted(video), frames, await usualDevice());
    },
    autoTrack: (request) =>
      jobs.run("auto-track", (job) =>
        autoTrack({ host, project: project(), watched: isWatched() }, request, job),
      ),
  };
}
