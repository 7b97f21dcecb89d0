import { useState } from "react";
import { count } from "../../shared/edits/wording.ts";
import { countFrames, meanScore } from "../../shared/project/track-facts.ts";
import { ALL_FRAMES } from "../../shared/range.ts";
import { Button } from "../controls/command-button.tsx";
import { Field } from "../controls/fields.tsx";
import { applyOrThrow } from "../state/editing.ts";
import type { Scene } from "../state/scene.ts";
import { select } from "../state/selection.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

export const showCleanUpDialog = (scene: Scene) =>
  showDialog((close) => <CleanUpDialog scene={scene} close={close} />);

function CleanUpDialog({ scene, close }: { scene: Scene; close: Close }) {
  const [frames, setFrames] = useState(`${Math.round(scene.video.fps)}`);
  const [score, setScore] = useState("0.4");
  const tracks = scene.tracks
    .filter((track) => !track.vouched && !track.locked && track.checked.length === 0)
    .filter((track) => countFrames(track.spans) < Number(frames) || (meanScore(track) ?? 1) < Number(score))
    .map(({ key }) => key);
  const drop = () => applyOrThrow({ type: "delete", tracks, range: ALL_FRAMES }).then(() => close());
  const look = () => {
    select(tracks);
    close();
  };
  return (
    <Dialog
      title="Drop short or weak tracks"
      close={close}
      submit={{ title: `Delete ${count(tracks.length, "track")}`, disabled: tracks.length === 0, run: drop }}
      footer={
        <Button className="outlined" disabled={tracks.length === 0} onClick={look}>
          Only select them
        </Button>
      }
    >
      <Field label="Shorter than">
        <input
          type="number"
          aria-label="Shorter than"
          data-autofocus
          min={0}
          value={frames}
          onChange={({ target }) => setFrames(target.value)}
        />
        <span className="quiet">frames</span>
      </Field>
      <Field
        label="Or score below"
        hint="Tracks that you edited, imported, checked or locked are left alone."
      >
        <input
          type="number"
          aria-label="Score below"
          min={0}
          max={1}
          step="any"
          value={score}
          onChange={({ target }) => setScore(target.value)}
        />
        <span className="quiet">on average, from 0 to 1</span>
      </Field>
    </Dialog>
  );
}
