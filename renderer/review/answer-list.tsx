import { Check, Minus, RotateCcw } from "lucide-react";
import { Button } from "../controls/command-button.tsx";
import { Empty } from "../controls/fields.tsx";
import { ShortList } from "../controls/short-list.tsx";
import { apply } from "../state/editing.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";

export function AnswerList({ scene: { answers } }: { scene: Scene }) {
  if (answers.length === 0)
    return (
      <Empty title="No answers yet">
        <p>An answered doubt is listed here, and does not come back by itself.</p>
      </Empty>
    );
  return (
    <ShortList label="Answers" items={answers} few={50}>
      {({ key, frame, title, accepted, author }) => (
        <div className="row answer">
          <Button className="entry grow" title={`Answered by ${author}`} onClick={() => goTo(frame)}>
            {accepted ? <Check className="good" aria-label="Accepted" /> : <Minus aria-hidden />}
            <span className="grow">{accepted ? title : `Left: ${title}`}</span>
            <span className="quiet">{frame}</span>
          </Button>
          <Button
            icon={RotateCcw}
            title={accepted ? "Forget this answer; the fix stays" : "Ask again"}
            onClick={() => void apply({ type: "remove", kind: "answer", key })}
          />
        </div>
      )}
    </ShortList>
  );
}
