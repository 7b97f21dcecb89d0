import { CircleCheck, LoaderCircle } from "lucide-react";
import { useMemo } from "react";
import { count } from "../../shared/edits/wording.ts";
import { nextDoubt } from "../commands/go-to-doubt.ts";
import { spotCheck } from "../commands/spot-check.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { Empty } from "../controls/fields.tsx";
import { ShortList } from "../controls/short-list.tsx";
import { showCard, upcoming } from "../state/card.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { DoubtCard } from "./doubt-card.tsx";

function NoDoubts() {
  return (
    <Empty icon={<CircleCheck />} title="No doubts">
      <p>An object that was never found raises none, so look at some random frames too.</p>
      <CommandButton command={spotCheck} className="outlined">
        Spot-check a frame
      </CommandButton>
    </Empty>
  );
}

export function DoubtList({ scene }: { scene: Scene }) {
  const queue = useApp((state) => state.queue);
  const card = useApp((state) => state.card);
  const isBusy = useApp((state) => state.job !== null);
  const rest = useMemo(() => upcoming({ queue, card }), [queue, card]);
  if (scene.tracks.length === 0)
    return (
      <Empty title="Nothing to review">
        <p>Auto-track or import tracks, and their likely mistakes are listed here.</p>
      </Empty>
    );
  if (queue?.failure) return <p className="failure">{queue.failure}</p>;
  if (!queue || (isBusy && queue.total === 0))
    return (
      <Empty
        icon={<LoaderCircle className="spin" />}
        title={isBusy ? "Waiting for the job" : "Looking for mistakes"}
      />
    );
  if (queue.total === 0 && queue.looked === 1 && !card) return <NoDoubts />;
  return (
    <>
      {card ? (
        <DoubtCard scene={scene} card={card} upcoming={rest} />
      ) : (
        <CommandButton command={nextDoubt} className="primary accept" showsKey>
          Next doubt
        </CommandButton>
      )}
      {queue.warning && <p className="hint">{queue.warning}</p>}
      {queue.looked < 1 && (
        <p className="hint row">
          <LoaderCircle className="spin" /> Comparing looks: {Math.floor(queue.looked * 100)}%
        </p>
      )}
      {rest.length > 0 && <h3>{count(queue.total - (card ? 1 : 0), "more doubt")}</h3>}
      <ShortList label="Doubts" items={rest} few={12}>
        {(doubt) => (
          <Button className="entry" onClick={() => showCard(doubt)}>
            <meter aria-label="Score" value={doubt.score} />
            <span className="grow truncate">{doubt.title}</span>
            <span className="quiet">{doubt.frame}</span>
          </Button>
        )}
      </ShortList>
    </>
  );
}
