import { Grid3x3, LoaderCircle } from "lucide-react";
import { useCallback, useMemo } from "react";
import type { Continuation } from "../../shared/calls/review.ts";
import type { Track } from "../../shared/project/records.ts";
import { showSimilarity } from "../commands/look-alikes.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { Empty, IdChip } from "../controls/fields.tsx";
import { ShortList } from "../controls/short-list.tsx";
import { engine } from "../engine.ts";
import { apply } from "../state/editing.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { CropRows } from "./crop-rows.tsx";
import { useLooked } from "./use-looked.ts";

function Candidate({ scene, candidate }: { scene: Scene; candidate: Continuation }) {
  const { track, side, frame, likelihood, reason, row, edit } = candidate;
  const rows = useMemo(() => [row], [row]);
  return (
    <article className="card">
      <header className="row">
        <IdChip id={scene.track.get(track)!.id} />
        <Button className="link" onClick={() => goTo(frame)}>
          {side === "after" ? "From" : "Before"} frame {frame}
        </Button>
        <span className="grow quiet" title="How likely it is the same object">
          {Math.round(likelihood * 100)}%
        </span>
        <Button className="outlined" onClick={() => void apply(edit)}>
          Merge
        </Button>
      </header>
      <CropRows scene={scene} rows={rows} />
      <p className="hint">{reason}</p>
    </article>
  );
}

function Candidates({ scene, track }: { scene: Scene; track: Track }) {
  const load = useCallback(
    async () => ({ ...(await engine.continuations({ track: track.key })), track }),
    [track],
  );
  const { value, failure } = useLooked(load);
  if (failure) return <p className="failure">{failure}</p>;
  if (value?.track !== track) return <Empty icon={<LoaderCircle className="spin" />} title="Comparing" />;
  const candidates = value.candidates.filter((candidate) => scene.track.has(candidate.track));
  if (candidates.length === 0) return <Empty title={`No other track could continue ${track.id}`} />;
  return (
    <ShortList label="Look-alikes" items={candidates} few={4}>
      {(candidate) => <Candidate scene={scene} candidate={candidate} />}
    </ShortList>
  );
}

export function LookAlikes({ scene }: { scene: Scene }) {
  const track = useApp(({ selection }) => scene.track.get(selection[0] ?? 0));
  return (
    <>
      <div className="row spread">
        <span className="row">
          {track && (
            <>
              <IdChip id={track.id} /> could be
            </>
          )}
        </span>
        <CommandButton command={showSimilarity} icon={Grid3x3} className="link">
          Compare all tracks…
        </CommandButton>
      </div>
      {track ? (
        <Candidates key={track.key} scene={scene} track={track} />
      ) : (
        <Empty title="Who else looks like this?">
          <p>Select a track to see the tracks that it could continue as.</p>
        </Empty>
      )}
    </>
  );
}
