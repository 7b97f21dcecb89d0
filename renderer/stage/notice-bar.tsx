import { CircleAlert, CircleCheck, MousePointerClick, X } from "lucide-react";
import { Button } from "../controls/command-button.tsx";
import { setState, useApp, type State } from "../state/store.ts";

function promptOf({ tool, scene, activeLabel }: State): string | null {
  if (tool.kind === "pick") return tool.prompt;
  if (tool.kind !== "draw") return tool.kind === "region" ? "Click each corner, then the first again" : null;
  const subject = tool.track
    ? `Track ${scene?.track.get(tool.track)?.id}`
    : `New ${scene?.labels.get(activeLabel ?? 0)?.name ?? "track"}`;
  return `${subject}: ${tool.snaps ? "click it, or drag a loose box around it" : "drag a box, or click two corners"}`;
}

/** What the current tool waits for, and what has just happened. */
export function NoticeBar() {
  const notice = useApp((state) => state.notice);
  const prompt = useApp(promptOf);
  return (
    <div className="notices" role="status">
      {prompt && (
        <div className="notice prompt">
          <MousePointerClick />
          <span>{prompt}</span>
          <span className="quiet">
            <kbd>Esc</kbd> cancels
          </span>
        </div>
      )}
      {notice && !(prompt && notice.kind === "done") && (
        <div className={`notice ${notice.kind}`} role={notice.kind === "error" ? "alert" : undefined}>
          {notice.kind === "error" ? <CircleAlert /> : <CircleCheck />}
          <div>
            {notice.text}
            {notice.notes?.map((note) => (
              <p key={note} className="hint">
                {note}
              </p>
            ))}
          </div>
          {notice.actions?.map(({ title, run }) => (
            <Button key={title} className="link" onClick={run}>
              {title}
            </Button>
          ))}
          <Button icon={X} title="Dismiss" onClick={() => setState({ notice: null })} />
        </div>
      )}
    </div>
  );
}
