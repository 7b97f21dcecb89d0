import { CircleAlert, Film } from "lucide-react";
import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { addVideoFile } from "./commands/add-video.ts";
import { saveCopy } from "./commands/save-copy.ts";
import { CommandButton } from "./controls/command-button.tsx";
import { Empty } from "./controls/fields.tsx";
import { Inspector } from "./panels/inspector.tsx";
import { Sidebar } from "./panels/sidebar.tsx";
import { Toolbar } from "./panels/toolbar.tsx";
import { focusStage } from "./stage/focus-stage.ts";
import { NoticeBar } from "./stage/notice-bar.tsx";
import { Stage } from "./stage/stage.tsx";
import { changeSettings } from "./state/settings.ts";
import { getState, useApp } from "./state/store.ts";
import { Timeline } from "./timeline/timeline.tsx";

/** Panes whose sizes are remembered. */
function Panes({ orientation, children }: { orientation: "horizontal" | "vertical"; children: ReactNode }) {
  return (
    <Group
      orientation={orientation}
      defaultLayout={getState().settings.layouts[orientation]}
      onLayoutChanged={(layout, { isUserInteraction }) =>
        isUserInteraction &&
        changeSettings({ layouts: { ...getState().settings.layouts, [orientation]: layout } })
      }
    >
      {children}
    </Group>
  );
}

const Divider = ({ label }: { label: string }) => (
  <Separator className="pane-divider" aria-label={label} onPointerUp={focusStage} />
);

function SaveFailure() {
  const failure = useApp((state) => state.saveFailure);
  if (!failure) return null;
  return (
    <div className="banner" role="alert">
      <CircleAlert />
      <span className="grow">{failure} Every edit that was shown as saved is safe.</span>
      <CommandButton command={saveCopy} className="outlined">
        Save a copy elsewhere…
      </CommandButton>
    </div>
  );
}

export function Workbench() {
  const scene = useApp((state) => state.scene);
  return (
    <div className="workbench">
      <Toolbar />
      <SaveFailure />
      <Panes orientation="vertical">
        <Panel id="top" minSize="14rem">
          <Panes orientation="horizontal">
            <Panel
              id="project"
              defaultSize="13rem"
              minSize="10rem"
              maxSize="30%"
              collapsible
              groupResizeBehavior="preserve-pixel-size"
            >
              <Sidebar />
            </Panel>
            <Divider label="Resize the project panel" />
            <Panel id="stage" minSize="30%">
              <main className="stage">
                {scene ? (
                  <Stage />
                ) : (
                  <Empty icon={<Film />} title="This project has no video">
                    <CommandButton command={addVideoFile} className="primary">
                      Add a video…
                    </CommandButton>
                  </Empty>
                )}
                <NoticeBar />
              </main>
            </Panel>
            <Divider label="Resize the track panel" />
            <Panel
              id="tracks"
              defaultSize="22rem"
              minSize="22rem"
              maxSize="40%"
              collapsible
              groupResizeBehavior="preserve-pixel-size"
            >
              {scene && <Inspector scene={scene} />}
            </Panel>
          </Panes>
        </Panel>
        <Divider label="Resize the timeline" />
        <Panel id="timeline" defaultSize="35%" minSize="11rem">
          {scene && <Timeline />}
        </Panel>
      </Panes>
    </div>
  );
}
