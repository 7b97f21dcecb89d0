import { testData } from "../../build/testing/paths.ts";
import { readOtbFile } from "../../engine/annotation-files/evaluate-single.ts";
import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { serve } from "../../engine/following/follow-worker.ts";
import { createFollowing, type FollowListeners } from "../../engine/following/following.ts";
import { modelStore } from "../../engine/model-store.ts";
import { inProcessHost } from "../../engine/testing/in-process-host.ts";
import type { Box, Point } from "../../shared/box.ts";
import { anchorOf } from "../../shared/edits/decisions.ts";
import type { FollowResult, FollowTask } from "../../shared/following/follow-task.ts";
import type { Anchor } from "../../shared/project/records.ts";

export const CLIPS = process.env.BENCH_CLIPS?.split(",") ?? [
  "bag",
  "ball1",
  "book",
  "car1",
  "tiger",
  "MotorRolling",
];

export const DEVICE = process.env.BENCH_DEVICE === "gpu" ? "gpu" : "cpu";

/** Each object of a multi-object sequence, as its boxes in frame order. */
export async function readObjects(sequence: string): Promise<Anchor[][]> {
  const { rows } = await readMotFile(testData("data/mot", sequence, "gt.txt"));
  return [...new Set(rows.map(({ id }) => id))].map((id) =>
    rows
      .filter((row) => row.id === id)
      .map(anchorOf)
      .sort((a, b) => a.frame - b.frame),
  );
}

export async function readClip(name: string) {
  const boxes = await readOtbFile(testData("data/sot", name, "groundtruth.txt"));
  return {
    video: testData("data/sot", name, "video.mp4"),
    truth: boxes.map((box, index): Anchor => ({ ...box!, frame: index + 1 })),
  };
}

export type Follow = (tasks: FollowTask[], listeners?: Partial<FollowListeners>) => Promise<FollowResult[]>;

/** Lends the default follower, or the one that BENCH_MODEL names, loaded and in this process. */
export async function withFollower<Result>(
  video: string,
  work: (
    follow: Follow,
    outline: (frame: number, hint: Point | Box) => Promise<Box | null>,
  ) => Promise<Result>,
): Promise<Result> {
  const { model } = await (await modelStore()).resolve(process.env.BENCH_MODEL, { job: "follow" });
  const setup = { video, model, preset: "balanced", device: DEVICE, cache: false } as const;
  const following = createFollowing(inProcessHost(serve));
  const quiet = { onProgress() {}, onDevice() {}, onNote: console.error };
  try {
    await following.warmUp(setup);
    const { signal } = new AbortController();
    return await work(
      (tasks, listeners) => following.follow(setup, tasks, { ...quiet, ...listeners }, signal),
      (frame, hint) => following.outline(setup, frame, hint),
    );
  } finally {
    await following.close();
  }
}
