import { Unplug } from "lucide-react";
import { Component, useEffect, useState, type DragEvent, type ReactNode } from "react";
import { describeError, UserError } from "../shared/user-error.ts";
import { desktop } from "./connection.ts";
import { Button } from "./controls/command-button.tsx";
import { Empty } from "./controls/fields.tsx";
import { engine } from "./engine.ts";
import { StartScreen } from "./panels/start-screen.tsx";
import { TrackMenu } from "./panels/track-menu.tsx";
import { NoticeBar } from "./stage/notice-bar.tsx";
import { showError } from "./state/notices.ts";
import { takeDropped } from "./state/opening.ts";
import { useApp } from "./state/store.ts";
import { Workbench } from "./workbench.tsx";

function Stopped({ reason }: { reason: string }) {
  return (
    <div className="start" role="alert">
      <Empty icon={<Unplug />} title="Trackbench has stopped">
        <p>{reason}</p>
        <Button className="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </Empty>
    </div>
  );
}

class Guard extends Component<{ children: ReactNode }, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: `${describeError(error)}. Every edit is saved.` };
  }

  override render() {
    return this.state.reason ? <Stopped reason={this.state.reason} /> : this.props.children;
  }
}

async function takeFiles(files: File[]): Promise<void> {
  if (!desktop)
    throw new UserError(
      "A browser does not say where a dropped file is. Choose it with Open, or Add a video.",
    );
  await takeDropped(files.map((file) => desktop!.pathOf(file)));
}

export function App() {
  const lost = useApp((state) => state.lost);
  const ready = useApp((state) => state.ready);
  const project = useApp((state) => state.project);
  const dialogs = useApp((state) => state.dialogs);
  const [isDropping, setDropping] = useState(false);
  useEffect(() => void (document.title = project ? `${project.name} – Trackbench` : "Trackbench"), [project]);
  useEffect(() => void (project && engine.checkSaving().catch(showError)), [project]);
  if (lost) return <Stopped reason={lost} />;

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDropping(event.type === "dragover");
    if (event.type === "drop") takeFiles([...event.dataTransfer.files]).catch(showError);
  };
  return (
    <Guard>
      <div
        className={`app ${isDropping ? "dropping" : ""}`}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        {project ? (
          <TrackMenu>
            <Workbench key={project.path} />
          </TrackMenu>
        ) : (
          ready && <StartScreen />
        )}
        {!project && <NoticeBar />}
      </div>
      {dialogs}
    </Guard>
  );
}
