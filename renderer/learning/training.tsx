import { GraduationCap } from "lucide-react";
import { useCallback } from "react";
import { MODEL_NAME, MODEL_NAME_RULE } from "../../shared/calls/learning.ts";
import { Button } from "../controls/command-button.tsx";
import { Check, CommitInput, Segments } from "../controls/fields.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { Section } from "../quality/section.tsx";
import { showError } from "../state/notices.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { learnAndGoOn, openFrames, useLoop } from "./learning-loop.ts";
import { LossCurve } from "./loss-curve.tsx";

export function Training({ scene, name }: { scene: Scene; name: string }) {
  const { architecture, tracksAfterwards, rounds } = useLoop();
  const isBusy = useApp(({ job }) => job !== null);
  const progress = useApp(({ job }) => (job?.kind === "learn" ? job.done : null));
  const { value: curve } = useLoaded(useCallback(() => (void progress, engine.learningCurve()), [progress]));
  const isNamed = MODEL_NAME.test(name);
  return (
    <Section title="2. Learn">
      <div className="row">
        <CommitInput
          className="grow"
          aria-label="Model name"
          title="The model's name"
          value={name}
          onCommit={(typed) => useLoop.setState({ name: typed || null })}
        />
        <Segments
          label="Design"
          value={architecture}
          options={{ fairmot: "FairMOT", cstrack: "CSTrack" }}
          onChange={(chosen) => useLoop.setState({ architecture: chosen })}
        />
      </div>
      {!isNamed && <p className="failure">{MODEL_NAME_RULE}</p>}
      <div className="row spread">
        <Button
          icon={GraduationCap}
          className={openFrames(scene, rounds).length === 0 ? "primary" : "outlined"}
          disabled={isBusy || !isNamed}
          onClick={() => void learnAndGoOn(name, scene.video).catch(showError)}
        >
          Learn
        </Button>
        <Check
          label="Then track"
          checked={tracksAfterwards}
          onChange={(on) => useLoop.setState({ tracksAfterwards: on })}
        />
      </div>
      {curve && curve.losses.length > 0 && <LossCurve curve={curve} />}
    </Section>
  );
}
