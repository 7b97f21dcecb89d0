import type { ModelFile } from "../../models/catalogue.ts";
import type { LearningCurve, LearningResults } from "../../shared/calls/learning.ts";
import type { Argument } from "../../shared/contract.ts";
import { count } from "../../shared/edits/wording.ts";
import { describeLeftOut } from "../../shared/learning/describe-left-out.ts";
import { gatherLesson } from "../../shared/learning/lesson.ts";
import { connect } from "../../shared/rpc.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import type { JobControls } from "../jobs.ts";
import { modelStore } from "../model-store.ts";
import type { OpenProject } from "../project/open-project.ts";
import type { LearnerCalls, LearnerNews, LearnRequest } from "./protocol.ts";

const WORKER_ENDED =
  "Learning stopped unexpectedly. The computer may be short of memory; close something and try again.";

async function runLearner(
  host: Host,
  request: LearnRequest,
  curve: LearningCurve,
  { signal, report }: JobControls,
) {
  signal.throwIfAborted();
  const news: LearnerNews = {
    onProgress: report,
    onStep(loss, steps) {
      curve.steps = steps;
      report({ stage: "Learning", done: curve.losses.push(loss), total: steps, unit: "steps" });
    },
    onScore: (score) => void (curve.leftOut = { ...score, step: curve.losses.length }),
  };
  const channel = host.startWorker("learner");
  const stop = () => channel.close();
  signal.addEventListener("abort", stop);
  try {
    return await connect<LearnerCalls>(channel, news, WORKER_ENDED).learn(request);
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    signal.throwIfAborted();
  }
}

/** Trains a detector on the project's frames, in a process of its own, and installs it. `curve` grows meanwhile. */
export async function learn(
  { host, project: { session, files }, curve }: { host: Host; project: OpenProject; curve: LearningCurve },
  { name, architecture, frames, ...request }: Argument<"learn">,
  job: JobControls,
): Promise<LearningResults["learn"]> {
  const store = await modelStore();
  await store.learnedId(name);
  const keys =
    request.videos ?? session.file.all("video").flatMap(({ key, path }) => (path === null ? [] : key));
  if (keys.length === 0)
    throw new UserError(
      "This project has no video to learn from. Add one, or import its boxes with --video.",
    );
  const lesson = gatherLesson(session.file, await Promise.all(keys.map((key) => files.counted(key))), frames);
  const videos = await Promise.all(
    [...new Set(lesson.frames.map(({ video }) => video))].map(async (key) => ({
      ...session.video(key),
      path: await files.locate(key),
    })),
  );
  const { model: trunk } = await store.resolve(undefined, {
    job: "learn",
    onProgress: job.report,
    signal: job.signal,
  });
  const file = await runLearner(
    host,
    { lesson, videos, architecture, trunk: trunk as ModelFile },
    curve,
    job,
  );

  const { labels } = lesson;
  const { model, movedTo } = await store.saveLearned({
    name,
    labels,
    taughtBy: session.file.path ?? "",
    file,
  });
  const boxes = lesson.frames.reduce((sum, { objects }) => sum + objects.length, 0);
  return {
    model: model.id,
    path: model.path,
    title: `Learned ${name} from ${count(boxes, "box", "boxes")} in ${count(lesson.frames.length, "frame")}`,
    notes: [
      ...(curve.leftOut ? [describeLeftOut(curve.leftOut)] : []),
      ...lesson.notes,
      ...(movedTo ? [`Another project's model had this name, and is now ${movedTo}.`] : []),
    ],
  };
}
