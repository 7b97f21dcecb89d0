import { useState } from "react";
import type { FollowOrder } from "../../shared/edits/edit.ts";
import { nameTracks } from "../../shared/edits/wording.ts";
import type { Track } from "../../shared/project/records.ts";
import { Check, Field, Segments } from "../controls/fields.tsx";
import { startFollowing } from "../state/following.ts";
import { showError } from "../state/notices.ts";
import { changeSettings } from "../state/settings.ts";
import { getState, useApp } from "../state/store.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";
import { EffortField } from "./effort-field.tsx";
import { ModelField, useModels } from "./model-field.tsx";

export const showFollowDialog = (tracks: Track[], frame: number) =>
  showDialog((close) => <FollowDialog tracks={tracks} frame={frame} close={close} />);

function FollowDialog({ tracks, frame, close }: { tracks: Track[]; frame: number; close: Close }) {
  const { followPreset, retrackAtOnce } = useApp((state) => state.settings);
  const [wanted, setWanted] = useState(getState().settings.follower);
  const choice = useModels("follow", wanted);
  const [direction, setDirection] = useState<FollowOrder["direction"]>("forward");
  const [until, setUntil] = useState<"keyframe" | "end" | "frames">("keyframe");
  const [frames, setFrames] = useState("300");
  function start() {
    close();
    changeSettings({ follower: choice.id ?? null });
    startFollowing({
      tracks: tracks.map(({ key }) => key),
      frame,
      direction,
      until: until === "frames" ? Number(frames) : until,
    }).catch(showError);
  }
  return (
    <Dialog
      title={`Follow ${nameTracks(tracks)} from frame ${frame}`}
      close={close}
      submit={{ title: "Follow", disabled: !choice.isReady, run: start }}
    >
      <ModelField {...choice} onChange={setWanted} />
      <EffortField
        value={followPreset}
        onChange={(preset) => changeSettings({ followPreset: preset })}
        hint="The keys for following use this model and effort too."
      />
      <Field label="Direction">
        <Segments
          label="Direction"
          value={direction}
          onChange={setDirection}
          options={{ forward: "Forward", backward: "Backward", both: "Both" }}
        />
      </Field>
      <Field label="As far as">
        <Segments
          label="As far as"
          value={until}
          onChange={setUntil}
          options={{ keyframe: "Next keyframe", end: "The end", frames: "Frames" }}
        />
        {until === "frames" && (
          <input
            type="number"
            aria-label="Number of frames"
            required
            min={1}
            value={frames}
            onChange={({ target }) => setFrames(target.value)}
          />
        )}
      </Field>
      <Field label="Corrections">
        <Check
          label="Re-track at once after each"
          checked={retrackAtOnce}
          onChange={(on) => changeSettings({ retrackAtOnce: on })}
        />
      </Field>
    </Dialog>
  );
}
