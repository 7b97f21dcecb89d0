import type { LearningCurve, learningCalls } from "../../shared/calls/learning.ts";
import type { Handlers } from "../../shared/contract.ts";
import { proposeJoins } from "../../shared/learning/propose-joins.ts";
import { suggestFrames } from "../../shared/learning/suggest-frames.ts";
import type { EngineParts } from "../engine-parts.ts";
import { learn } from "../learning/learn.ts";
import type { OpenProject } from "../project/open-project.ts";

export function learningHandlers({ host, jobs, project }: EngineParts): Handlers<typeof learningCalls> {
  const curves = new WeakMap<OpenProject, LearningCurve>();
  return {
    learn: (request) =>
      jobs.run("learn", (job) => {
        const curve: LearningCurve = { losses: [], steps: 0, leftOut: null };
        curves.set(project(), curve);
        return learn({ host, project: project(), curve }, request, job);
      }),
    learningCurve: () => curves.get(project()) ?? null,
    async suggestFrames({ video, labelled }) {
      const { session, files } = project();
      return suggestFrames(session.file, await files.counted(video), labelled);
    },
    proposeJoins: ({ video }) => proposeJoins(project().session.file, video),
  };
}
