import { Check, CircleHelp } from "lucide-react";
import { useEffect } from "react";
import { count } from "../../shared/edits/wording.ts";
import { countFrames } from "../../shared/project/track-facts.ts";
import { completeAndNext } from "../commands/learn.ts";
import { newTrack } from "../commands/new-track.ts";
import { Button, CommandButton, Key } from "../controls/command-button.tsx";
import { Section } from "../quality/section.tsx";
import { showError } from "../state/notices.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { isEmpty, openFrames, prefill, suggestRound, useLoop } from "./learning-loop.ts";

export function FramesToLabel({ scene, model }: { scene: Scene; model: string | undefined }) {
  const video = scene.video.key;
  const rounds = useLoop((state) => state.rounds);
  const round = rounds[video];
  const current = useApp(({ frame }) => round?.find((other) => other.frame === frame)?.frame);
  const isBusy = useApp(({ job }) => job !== null);
  useEffect(() => {
    if (!round) suggestRound(video).catch(showError);
  }, [round, video]);

  const open = openFrames(scene, rounds);
  const empty = open.filter((frame) => isEmpty(scene, frame));
  return (
    <Section
      title="1. Label"
      aside={<span className="hint">{count(countFrames(scene.marks.complete), "frame")} complete</span>}
    >
      <p className="hint">
        {round?.some(({ unsure }) => unsure) ? (
          "The model is least sure in these frames. Correct them, and learn again."
        ) : (
          <>
            Give every object in these frames a box <Key command={newTrack} />.
            {!model && " Learn after the first, and the others are filled in for you."}
          </>
        )}
      </p>
      <div className="suggested-frames" role="group" aria-label="Suggested frames">
        {round?.map(({ frame, unsure }) => (
          <Button
            key={frame}
            icon={!open.includes(frame) ? Check : unsure ? CircleHelp : undefined}
            className={`outlined ${open.includes(frame) ? "" : "done"}`}
            aria-label={`Frame ${frame}${open.includes(frame) ? "" : ", complete"}`}
            aria-pressed={frame === current}
            onClick={() => goTo(frame)}
          >
            {frame}
          </Button>
        ))}
      </div>
      <div className="row spread">
        <CommandButton
          command={completeAndNext}
          className={current && open.includes(current) ? "primary" : "outlined"}
          showsKey
        >
          Complete, next
        </CommandButton>
        {model && empty.length > 0 ? (
          <Button
            className="link"
            disabled={isBusy}
            onClick={() => void prefill(model, video, empty).catch(showError)}
          >
            Pre-fill
          </Button>
        ) : (
          open.length === 0 && (
            <Button className="link" onClick={() => void suggestRound(video).catch(showError)}>
              Suggest more
            </Button>
          )
        )}
      </div>
    </Section>
  );
}
