import { useCallback } from "react";
import { Empty } from "../controls/fields.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { savedRecords } from "../state/project.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import "../styles/learning.css";
import { FramesToLabel } from "./frames-to-label.tsx";
import { useLoop } from "./learning-loop.ts";
import { Retracking } from "./retracking.tsx";
import { Training } from "./training.tsx";

const LONGEST_NAME = 48;

/** The name to learn under, and the model that has it now. A project goes on with the one that it last tracked with. */
function useLearnedModel() {
  // Models come and go with jobs and in dialogs.
  const activity = useApp(({ job, dialogs }) => `${job?.kind} ${dialogs.length}`);
  const { value } = useLoaded(useCallback(() => (void activity, engine.listModels()), [activity]));
  const learned = value?.models.filter((model) => model.learned) ?? [];
  const [lastUsed] = savedRecords()
    .all("run")
    .sort((a, b) => b.key - a.key)
    .flatMap((run) => learned.find(({ id }) => id === run.model) ?? []);
  const project = useApp((state) => state.project?.name.slice(0, LONGEST_NAME).trim());
  const name = useLoop((state) => state.name) ?? lastUsed?.title ?? (project || "objects");
  return { name, model: learned.find(({ title }) => title === name)?.id };
}

export function LearnTab({ scene }: { scene: Scene }) {
  const { name, model } = useLearnedModel();
  if (scene.video.path === null)
    return (
      <Empty title="No pictures to learn from">
        <p>Locate the video of {scene.video.name} first.</p>
      </Empty>
    );
  return (
    <div className="quality learning">
      <FramesToLabel scene={scene} model={model} />
      <Training scene={scene} name={name} />
      <Retracking scene={scene} model={model} />
    </div>
  );
}
