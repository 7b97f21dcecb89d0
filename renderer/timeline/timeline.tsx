import {
  ChevronLeft,
  ChevronRight,
  Crosshair,
  GalleryHorizontal,
  Pause,
  Play,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { goToFrame } from "../commands/focus-field.ts";
import { play } from "../commands/play.ts";
import { SPEEDS } from "../commands/speed.ts";
import { stepBack, stepForward } from "../commands/step.ts";
import { toggleCropStrip, toggleNearPlayhead } from "../commands/view-switches.ts";
import { timelineIn, timelineOut } from "../commands/zoom-timeline.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { CommitInput } from "../controls/fields.tsx";
import { focusStage } from "../stage/focus-stage.ts";
import { formatTime, goTo } from "../state/playhead.ts";
import { setState, useApp } from "../state/store.ts";
import { CropStrip } from "./crop-strip.tsx";
import { Lanes } from "./lanes.tsx";
import { Overview } from "./overview.tsx";

function Counter() {
  const frame = useApp((state) => state.frame);
  const video = useApp(({ scene }) => scene?.video);
  if (!video) return null;
  const digits = `${video.frames}`.length;
  return (
    <div className="counter">
      <CommitInput
        aria-label="Frame"
        data-command={goToFrame.id}
        inputMode="numeric"
        pattern="\s*\d+\s*"
        required
        style={{ width: `calc(${digits}ch + 1.1rem)` }}
        value={`${frame}`}
        onCommit={(text) => goTo(Number(text))}
      />
      <span className="quiet">
        / {!video.counted && "about "}
        {video.frames}
      </span>
      <span className="time" style={{ width: `${formatTime(video.frames / video.fps).length}ch` }}>
        {formatTime((frame - 1) / video.fps)}
      </span>
    </div>
  );
}

function Transport() {
  const playing = useApp((state) => state.playing);
  const speed = useApp((state) => state.speed);
  const range = useApp((state) => state.range);
  return (
    <div className="transport" role="toolbar" aria-label="Playback">
      <CommandButton command={stepBack} icon={ChevronLeft} />
      <CommandButton command={play} icon={playing ? Pause : Play} className="play" />
      <CommandButton command={stepForward} icon={ChevronRight} />
      <Counter />
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => {
          setState({ speed: Number(target.value) });
          focusStage();
        }}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <Overview />
      {range && (
        <Button className="range-chip" title="Clear the range" onClick={() => setState({ range: null })}>
          Range {range.first}–{range.last} <X />
        </Button>
      )}
      <CommandButton command={timelineOut} icon={ZoomOut} />
      <CommandButton command={timelineIn} icon={ZoomIn} />
      <CommandButton command={toggleNearPlayhead} icon={Crosshair} />
      <CommandButton command={toggleCropStrip} icon={GalleryHorizontal} />
    </div>
  );
}

export function Timeline() {
  const hasCrops = useApp(({ settings, scene }) => settings.cropStrip && scene?.video.path !== null);
  return (
    <section className="timeline">
      <Transport />
      <Lanes />
      {hasCrops && <CropStrip />}
    </section>
  );
}
