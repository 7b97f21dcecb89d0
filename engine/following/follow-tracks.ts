import type { FollowReport } from "../../shared/calls/following.ts";
import type { Argument } from "../../shared/contract.ts";
import { applyFollow } from "../../shared/edits/by-model/apply-follow.ts";
import { Draft } from "../../shared/edits/draft.ts";
import { planFollow } from "../../shared/edits/by-model/plan-follow.ts";
import { count, nameTracks } from "../../shared/edits/wording.ts";
import type { FollowResult } from "../../shared/following/follow-task.ts";
import type { Key } from "../../shared/project/records.ts";
import type { Following, FollowSetup } from "./following.ts";
import type { JobControls } from "../jobs.ts";
import { modelStore } from "../model-store.ts";
import type { OpenProject } from "../project/open-project.ts";

type Choice = Pick<Argument<"follow">, "model" | "preset" | "device">;

/** Downloads the model if need be. */
export async function followSetup(
  { files }: OpenProject,
  video: Key,
  { model: id, preset, device }: Choice,
  job?: JobControls,
): Promise<FollowSetup> {
  const path = await files.locate(video);
  const { model } = await (
    await modelStore()
  ).resolve(id, { job: "follow", onProgress: job?.report, signal: job?.signal });
  return { video: path, model, preset, device };
}

/** Follows tracks from a frame, showing their boxes as they come, and saves them as one step. */
export async function follow(
  project: OpenProject,
  following: Following,
  request: Argument<"follow">,
  job: JobControls,
): Promise<FollowReport> {
  const { session, files } = project;
  const { video } = new Draft(session.file).need("track", request.tracks[0]!);
  await files.counted(video);
  const setup = await followSetup(project, video, request, job);
  const plan = planFollow(new Draft(session.file), request);

  const notes: string[] = [];
  const allMet = new AbortController();
  const show = (sofar: FollowResult[]) => (draft: Draft) => {
    if (applyFollow(draft, plan, sofar).isComplete) allMet.abort();
  };
  try {
    const results = await following.follow(
      setup,
      plan.tasks,
      {
        onProgress: job.report,
        onDevice: (device) => job.report({ device }),
        onNote: (note) => notes.push(note),
        onResults: (sofar) => void session.preview(show(sofar)).catch(() => undefined),
      },
      AbortSignal.any([job.signal, allMet.signal]),
    );
    return await session.commitJob({ video, frame: request.frame, long: false }, (draft) => {
      const { boxes, doubts, meetings } = applyFollow(draft, plan, results);
      const verb = request.until === "ownEnds" ? "Re-tracked" : "Followed";
      return {
        title: `${verb} ${nameTracks(plan.tracks)} over ${count(boxes, "box", "boxes")}`,
        notes,
        boxes,
        doubts,
        meetings,
      };
    });
  } finally {
    await session.preview();
  }
}
