import { useCallback } from "react";
import { count } from "../../shared/edits/wording.ts";
import { Button } from "../controls/command-button.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { saveModelCopy } from "../dialogs/models-dialog.tsx";
import { engine } from "../engine.ts";
import { Section } from "../quality/section.tsx";
import { apply } from "../state/editing.ts";
import { showError } from "../state/notices.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { retrack } from "./learning-loop.ts";

function JoinOffer({ scene }: { scene: Scene }) {
  const { value: edit } = useLoaded(
    useCallback(() => engine.proposeJoins({ video: scene.video.key }), [scene]),
  );
  if (!edit?.joins.length) return null;
  return (
    <div className="card join-offer">
      <p>Tracks change their ID {count(edit.joins.length, "time")} at labelled frames.</p>
      <Button className="primary" onClick={() => void apply(edit)}>
        Join them
      </Button>
    </div>
  );
}

export function Retracking({ scene, model }: { scene: Scene; model: string | undefined }) {
  const isBusy = useApp(({ job }) => job !== null);
  const videos = useApp((state) => state.videos).filter(({ path }) => path !== null);
  const track = (title: string, chosen: typeof videos) => (
    <Button
      className="outlined"
      disabled={isBusy || !model}
      onClick={() => void retrack(model!, chosen).catch(showError)}
    >
      {title}
    </Button>
  );
  const save = model && (
    <Button className="link" onClick={() => void saveModelCopy(model).catch(showError)}>
      Save the model…
    </Button>
  );
  return (
    <Section title="3. Track" aside={save}>
      {!isBusy && <JoinOffer scene={scene} />}
      <div className="row">
        {track("This video", [scene.video])}
        {videos.length > 1 && track(`All ${videos.length} videos`, videos)}
      </div>
      <p className="hint">Whatever you drew, corrected, checked or locked stays as it is.</p>
    </Section>
  );
}
