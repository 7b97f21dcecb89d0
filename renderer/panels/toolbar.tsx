import {
  Check,
  CircleAlert,
  Cpu,
  Download,
  GraduationCap,
  Keyboard,
  LoaderCircle,
  Maximize,
  Menu as MenuIcon,
  Redo2,
  Search,
  SlidersHorizontal,
  Sparkles,
  SquareDashed,
  Undo2,
  Route,
  WandSparkles,
} from "lucide-react";
import { Popover } from "radix-ui";
import { useEffect } from "react";
import { autoTrack, retrackRange } from "../commands/auto-track.ts";
import { contextOf, runCommand } from "../commands/command.ts";
import { exportTracks } from "../commands/export.ts";
import { clickToBox } from "../commands/click-to-box.ts";
import { followBackward, followForward, followGap, followWithOptions, retrack } from "../commands/follow.ts";
import { help } from "../commands/help.ts";
import { showLearning } from "../commands/learn.ts";
import { MENUS } from "../commands/menus.ts";
import { newTrack } from "../commands/new-track.ts";
import { palette } from "../commands/palette.ts";
import { redo, undo } from "../commands/undo.ts";
import { toggleDimming, toggleFollowing, toggleRetracking, toggleTrails } from "../commands/view-switches.ts";
import { fitPicture } from "../commands/zoom-stage.ts";
import { desktop } from "../connection.ts";
import { Button, CommandButton, Key } from "../controls/command-button.tsx";
import { Check as CheckBox } from "../controls/fields.tsx";
import { Logo } from "../controls/logo.tsx";
import { CommandItems, Menu, Submenu } from "../controls/menu.tsx";
import { engine } from "../engine.ts";
import { focusStage } from "../stage/focus-stage.ts";
import { getState, setState, useApp } from "../state/store.ts";
import { JobStatus } from "./job-status.tsx";

/** Looking for a GPU starts a process, which should not compete with the first pictures. */
const DEVICE_DELAY_MILLISECONDS = 1500;

function MainMenu() {
  return (
    <Menu trigger={<Button icon={MenuIcon} title="Menu" />}>
      {Object.entries(MENUS).map(([title, groups]) => (
        <Submenu key={title} title={title}>
          <CommandItems groups={groups} />
        </Submenu>
      ))}
    </Menu>
  );
}

function PictureSlider({ field, title }: { field: "brightness" | "contrast"; title: string }) {
  const value = useApp((state) => state[field]);
  return (
    <label className="slider">
      {title}
      <input
        type="range"
        min={0.4}
        max={3}
        step={0.05}
        value={value}
        onChange={({ target }) => setState({ [field]: Number(target.value) })}
      />
    </label>
  );
}

function ViewOptions() {
  useApp((state) => state.settings);
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button icon={SlidersHorizontal} title="View options" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu popover"
          aria-label="View options"
          sideOffset={4}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            focusStage();
          }}
        >
          {[toggleTrails, toggleDimming, toggleFollowing].map((command) => (
            <div key={command.id} className="row spread">
              <CheckBox
                label={command.title}
                checked={command.isOn!(contextOf(getState()))}
                onChange={() => runCommand(command)}
              />
              <Key command={command} />
            </div>
          ))}
          <PictureSlider field="brightness" title="Brightness" />
          <PictureSlider field="contrast" title="Contrast" />
          <Button className="outlined" onClick={() => setState({ brightness: 1, contrast: 1 })}>
            Reset the picture
          </Button>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function DeviceBadge() {
  const device = useApp((state) => state.device);
  useEffect(() => {
    const find = async () => {
      const found = getState().device ?? (await engine.findDevice());
      setState((state) => ({ device: state.device ?? found }));
    };
    const timer = setTimeout(() => void find().catch(() => undefined), DEVICE_DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <span
      className="status"
      aria-label="Device"
      title={device ? `Models run on: ${device.name}` : "Looking for a GPU"}
    >
      <Cpu /> {device?.kind.toUpperCase() ?? "…"}
    </span>
  );
}

function SaveBadge() {
  const status = useApp(({ saving, saveFailure }) =>
    saveFailure ? "Not saved" : saving > 0 ? "Saving" : "Saved",
  );
  const Icon = { "Not saved": CircleAlert, Saving: LoaderCircle, Saved: Check }[status];
  return (
    <span
      className={`status save ${status === "Not saved" ? "bad" : ""}`}
      aria-label="Save state"
      title="Every edit is saved as you make it"
    >
      <Icon /> {status}
    </span>
  );
}

export function Toolbar() {
  const name = useApp(({ project }) => project?.name);
  const path = useApp(({ project }) => project?.path ?? undefined);
  return (
    <header className="toolbar" role="toolbar" aria-label="Tools">
      <div className="project-name" title={path}>
        {desktop ? <Logo /> : <MainMenu />}
        <strong className="truncate">{name}</strong>
      </div>
      <CommandButton command={autoTrack} icon={Sparkles} className="primary" data-focus-home>
        Auto-track
      </CommandButton>
      <CommandButton command={newTrack} icon={SquareDashed} showsKey>
        Draw
      </CommandButton>
      <CommandButton command={clickToBox} icon={WandSparkles} />
      <Menu trigger={<Button icon={Route}>Follow</Button>}>
        <CommandItems
          groups={[
            [followForward, followBackward, followGap, followWithOptions],
            [retrack, retrackRange, toggleRetracking],
          ]}
        />
      </Menu>
      <CommandButton command={showLearning} icon={GraduationCap}>
        Learn
      </CommandButton>
      <span className="divider" />
      <CommandButton command={undo} icon={Undo2} />
      <CommandButton command={redo} icon={Redo2} />
      <span className="divider" />
      <CommandButton command={fitPicture} icon={Maximize} />
      <ViewOptions />
      <div className="toolbar-middle">
        <JobStatus />
      </div>
      <DeviceBadge />
      <SaveBadge />
      <CommandButton command={palette} icon={Search} className="spare" />
      <CommandButton command={help} icon={Keyboard} className="spare" />
      <CommandButton command={exportTracks} icon={Download} className="outlined spare">
        Export
      </CommandButton>
    </header>
  );
}
