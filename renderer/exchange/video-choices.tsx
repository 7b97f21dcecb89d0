import { SPLITS, type Split } from "../../shared/exchange/export-formats.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { Button } from "../controls/command-button.tsx";
import { Check, Field, Segments } from "../controls/fields.tsx";
import { toggled } from "../state/selection.ts";

export interface VideoChoice {
  keys: Key[];
  /** Null for no splits. A video that is not in it is for training. */
  splits: Record<Key, Split> | null;
}

export const splitsOf = ({ keys, splits }: VideoChoice): Partial<Record<Split, Key[]>> | undefined =>
  splits
    ? Object.fromEntries(
        SPLITS.map((split) => [split, keys.filter((key) => (splits[key] ?? "train") === split)]),
      )
    : undefined;

interface Props {
  videos: Video[];
  current: Video;
  choice: VideoChoice;
  onChange: (choice: VideoChoice) => void;
}

export function VideoChoices({ videos, current, choice, onChange }: Props) {
  const { keys, splits } = choice;
  const choose = (chosen: Key[]) => onChange({ splits, keys: chosen });
  return (
    <Field label="Videos">
      <Button className="outlined" onClick={() => choose([current.key])}>
        This video
      </Button>
      <Button className="outlined" onClick={() => choose(videos.map(({ key }) => key))}>
        All {videos.length}
      </Button>
      <span className="spacer" />
      <Check
        label="Split by video"
        checked={splits !== null}
        onChange={(on) => onChange({ keys, splits: on ? {} : null })}
      />
      <div className="video-choices">
        {videos.map(({ key, name }) => (
          <div key={key} className="row spread">
            <Check label={name} checked={keys.includes(key)} onChange={() => choose(toggled(keys, key))} />
            {splits && keys.includes(key) && (
              <Segments
                label={`Split of ${name}`}
                value={splits[key] ?? "train"}
                onChange={(split) => onChange({ keys, splits: { ...splits, [key]: split } })}
                options={{ train: "Train", val: "Validate", test: "Test" }}
              />
            )}
          </div>
        ))}
      </div>
    </Field>
  );
}
