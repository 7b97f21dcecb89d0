import { Segments } from "../controls/fields.tsx";
import type { Scene } from "../state/scene.ts";
import { setState, useApp } from "../state/store.ts";
import "../styles/review.css";
import { AnswerList } from "./answer-list.tsx";
import { DoubtList } from "./doubt-list.tsx";
import { LookAlikes } from "./look-alikes.tsx";

const PAGES = { doubts: DoubtList, "look-alikes": LookAlikes, answers: AnswerList };

export function ReviewTab({ scene }: { scene: Scene }) {
  const page = useApp((state) => state.reviewPage);
  const Page = PAGES[page];
  const answered = scene.answers.length > 0 ? `Answered ${scene.answers.length}` : "Answered";
  return (
    <div className="review">
      <Segments
        label="Review"
        value={page}
        options={{ doubts: "Doubts", "look-alikes": "Look-alikes", answers: answered }}
        onChange={(reviewPage) => setState({ reviewPage })}
      />
      <Page scene={scene} />
    </div>
  );
}
