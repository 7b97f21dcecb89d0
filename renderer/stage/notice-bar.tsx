import { CircleAlert, CircleCheck, MousePointerClick, X } from "lucide-react";
import { Button } from "../controls/command-button.tsx";
import { setState, useApp, type Tool } from "../state/store.ts";

function promptOf(tool: Tool): string | null {
  if (tool.kind === "pick") return tool.prompt;
  if (tool.kind === "draw")
    return tool.snaps ? "Click an object, or drag a loose box around it" : "Drag a box, or click two corners";
  return tool.kind === "region" ? "Click each corner, then the first again" : null;
}

/** What the current tool waits for, and what has just happened. */
export function NoticeBar() {
  const notice = useApp((state) => state.notice);
  const prompt = useApp(({ tool }) => promptOf(tool));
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
          {notice.action && (
            <Button className="link" onClick={notice.action.run}>
              {notice.action.title}
            </Button>
          )}
          <Button icon={X} title="Dismiss" onClick={() => setState({ notice: null })} />
        </div>
      )}
    </div>
  );
}
