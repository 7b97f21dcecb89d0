import { setImmediate } from "node:timers/promises";
import { checkStart } from "../../shared/following/check-start.ts";
import type { Leg } from "../../shared/following/legs.ts";
import { runLegs } from "../../shared/following/run-legs.ts";
import { connect, type Channel } from "../../shared/rpc.ts";
import { UserError } from "../../shared/user-error.ts";
import { followerLender, type Loaded } from "./loaded-follower.ts";
import type { EngineCalls, FollowSetup, WorkerCalls } from "./protocol.ts";

/** How long a lost object is looked for, and in how many frames at least. */
const PATIENCE = { seconds: 10, frames: 100 };

function advances({ video, follower }: Loaded, legs: Leg[], { keepEveryBox }: FollowSetup) {
  for (const { start } of legs) checkStart(start, video.info);
  return runLegs(legs, {
    begin: (start, memories) => follower.begin(start, memories),
    patience: Math.max(PATIENCE.frames, PATIENCE.seconds * video.info.fps),
    keepEveryBox,
    onFrame(frame, next) {
      // A failure to decode is raised when the model asks for that frame.
      for (const wanted of [frame, next]) if (wanted) video.read(wanted).catch(() => undefined);
    },
  });
}

/** The process that follows objects. It passes each frame's sightings on, and keeps none. */
export function serve(channel: Channel): void {
  const running = new Set<number>();
  const withFollower = followerLender((note) => void engine.onNote.asEvent(note).catch(() => undefined));
  const calls: WorkerCalls = {
    warmUp: (setup, forOutlines) =>
      withFollower(setup, async ({ follower }) => {
        if (forOutlines) await follower.prepareOutline?.();
      }),
    async follow(run, setup, legs) {
      running.add(run);
      await withFollower(setup, async (loaded) => {
        if (!running.has(run)) return;
        for await (const advance of advances(loaded, legs, setup)) {
          await engine.onAdvance.asEvent(run, advance, loaded.follower.device);
          // Lets a request to stop arrive.
          await setImmediate();
          if (!running.has(run)) break;
        }
      }).finally(() => running.delete(run));
    },
    stop: (run) => void running.delete(run),
    outline: (setup, frame, hint) =>
      withFollower(setup, ({ follower }) => {
        if (follower.outline) return follower.outline(frame, hint);
        throw new UserError(`${setup.model.title} cannot find an object's outline. Choose SAM 2.1 for that.`);
      }),
  };
  const engine = connect<EngineCalls>(channel, calls, "Following was stopped.");
}
