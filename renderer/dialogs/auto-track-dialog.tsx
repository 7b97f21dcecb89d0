import { X } from "lucide-react";
import { useCallback, useState } from "react";
import type { ModelInfo, Preset } from "../../shared/model-info.ts";
import type { Video } from "../../shared/project/records.ts";
import { labelOfClass } from "../../shared/project/labels.ts";
import { fromFrame, lengthOf, type Range } from "../../shared/range.ts";
import { Button } from "../controls/command-button.tsx";
import { Field } from "../controls/fields.tsx";
import { FramesField } from "../controls/frames-field.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { startAutoTrack } from "../state/auto-tracking.ts";
import { showError } from "../state/notices.ts";
import { changeSettings } from "../state/settings.ts";
import { getState } from "../state/store.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";
import { EffortField } from "./effort-field.tsx";
import { ModelField, useModels } from "./model-field.tsx";

const PRESET_HINTS: Record<Preset, string> = {
  fast: "Looks at the fewest frames. For large, slow objects.",
  balanced: "Looks at several frames a second, and fills in between.",
  best: "Looks at the most frames, and closer at small objects.",
};
const FIRST_GUESS = " Times are a guess until this model has run here.";

export const showAutoTrackDialog = (video: Video) =>
  showDialog((close) => <AutoTrackDialog video={video} close={close} />);

/** The project's labels that the model knows; else people; else everything. */
function usualClasses({ classes, learned }: ModelInfo): string[] {
  if (learned) return [];
  const labelled = classes.filter((name) => labelOfClass(getState().labels, name));
  return labelled.length > 0 ? labelled : classes.filter((name) => name === "person");
}

/** A run over a range is a re-track, which also redoes edited tracks, so a plain whole run names none. */
function chosenRange({ first, last }: Range, video: Video): Range | undefined {
  if (last !== video.frames) return { first, last };
  return first === 1 && !getState().range ? undefined : fromFrame(first);
}

/** Undefined until it is known, and for a model whose file is missing. */
function useExpectedTime({ key }: Video, model: string | undefined, frames: number) {
  const { value, failure } = useLoaded(
    useCallback(
      async () => (model ? engine.expectTrackingTime({ video: key, model, frames }) : undefined),
      [key, model, frames],
    ),
  );
  return failure ? undefined : value;
}

function AutoTrackDialog({ video, close }: { video: Video; close: Close }) {
  const [modelId, setModelId] = useState(getState().settings.model);
  const [chosenClasses, setClasses] = useState<string[] | null>(null);
  const [preset, setPreset] = useState<Preset>("balanced");
  const [range, setRange] = useState(getState().range ?? { first: 1, last: video.frames });

  const choice = useModels("detect", modelId);
  const { model } = choice;
  const classes = chosenClasses ?? (model ? usualClasses(model) : []);
  const frames = Math.max(lengthOf(range), 0);
  const expected = useExpectedTime(video, model?.id, frames);
  function start() {
    close();
    changeSettings({ model: choice.id ?? null });
    startAutoTrack({
      video: video.key,
      model: choice.id,
      classes,
      preset,
      range: chosenRange(range, video),
    }).catch(showError);
  }

  return (
    <Dialog
      title={`Auto-track ${video.name}`}
      close={close}
      submit={{ title: "Start", disabled: !choice.isReady || frames === 0, run: start }}
    >
      <ModelField
        {...choice}
        onChange={(id) => {
          setModelId(id);
          setClasses(null);
        }}
      />
      {model && model.classes.length > 1 && (
        <Field
          label="Classes"
          hint={classes.length === 0 && `None chosen, so all ${model.classes.length} are tracked.`}
        >
          {classes.map((name) => (
            <Button
              key={name}
              className="chip"
              aria-label={`Remove ${name}`}
              onClick={() => setClasses(classes.filter((other) => other !== name))}
            >
              {name} <X />
            </Button>
          ))}
          <select
            aria-label="Add a class"
            value=""
            onChange={({ target }) => setClasses([...classes, target.value])}
          >
            <option value="">Add a class…</option>
            {model.classes
              .filter((name) => !classes.includes(name))
              .sort()
              .map((name) => (
                <option key={name}>{name}</option>
              ))}
          </select>
        </Field>
      )}
      <FramesField
        range={range}
        frames={video.frames}
        onChange={setRange}
        hint={
          Boolean(getState().scene?.tracks.length) &&
          "Earlier machine tracks here are replaced. Whatever you edited, imported, checked or locked stays."
        }
      >
        <span className="quiet">of {video.frames}</span>
      </FramesField>
      <EffortField
        value={preset}
        onChange={setPreset}
        seconds={expected?.seconds}
        hint={PRESET_HINTS[preset] + (expected?.measured === false ? FIRST_GUESS : "")}
      />
    </Dialog>
  );
}
