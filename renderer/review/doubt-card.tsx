import { useEffect, useMemo, useState } from "react";
import type { Doubt } from "../../shared/review/doubt.ts";
import { acceptFix, leaveUnchanged, pickFixes } from "../commands/answer-doubt.ts";
import { nextDoubt } from "../commands/go-to-doubt.ts";
import { Button, CommandButton, Key } from "../controls/command-button.tsx";
import { rowsOf, showCard, type Card } from "../state/card.ts";
import type { Scene } from "../state/scene.ts";
import { CropRows } from "./crop-rows.tsx";
import { KIND_NAMES } from "./kinds.ts";
import { layOutRows, loadCrops } from "./row-crops.ts";

const FEW_ROWS = 2;
const CARDS_MADE_READY = 2;

export function DoubtCard({ scene, card, upcoming }: { scene: Scene; card: Card; upcoming: Doubt[] }) {
  const { doubt, fix } = card;
  const { video } = scene;
  useEffect(() => {
    let wanted = true;
    for (const next of upcoming.slice(0, CARDS_MADE_READY))
      void loadCrops(video, layOutRows(next.rows.slice(0, FEW_ROWS)), () => wanted);
    return () => void (wanted = false);
  }, [video, upcoming]);
  const [expanded, setExpanded] = useState<Doubt | null>(null);
  const rows = rowsOf(doubt, fix);
  const shownRows = useMemo(
    () => (expanded === doubt ? rows : rows.slice(0, FEW_ROWS)),
    [expanded, doubt, rows],
  );
  const fixes = doubt.fixes.slice(0, pickFixes.length);
  return (
    <article className="card doubt-card" aria-label="Doubt" data-doubt={doubt.id}>
      <header className="row spread">
        <h3>{KIND_NAMES[doubt.kind]}</h3>
        <Button className="link" title="Play this moment again" onClick={() => showCard(doubt, fix)}>
          Frame {doubt.frame}
        </Button>
      </header>
      <div>
        <strong>{doubt.title}</strong>
        <p className="hint">{doubt.reason}</p>
      </div>
      <CropRows scene={scene} rows={shownRows} />
      {video.path !== null && rows.length > shownRows.length && (
        <Button className="link" onClick={() => setExpanded(doubt)}>
          {rows.length - shownRows.length} more
        </Button>
      )}
      <CommandButton command={acceptFix} className="primary accept" showsKey>
        <span className="truncate">{fix.title}</span>
      </CommandButton>
      <div className="row">
        <CommandButton command={leaveUnchanged} className="outlined grow" showsKey>
          Leave unchanged
        </CommandButton>
        <CommandButton command={nextDoubt} className="outlined" showsKey>
          Skip
        </CommandButton>
      </div>
      {fixes.length > 1 && (
        <div role="group" aria-label="Candidates">
          {fixes.map((other, index) => (
            <Button
              key={index}
              className="entry"
              aria-current={other === fix}
              onClick={() => showCard(doubt, other)}
            >
              <Key command={pickFixes[index]!} />
              <span className="grow">{other.title}</span>
            </Button>
          ))}
        </div>
      )}
    </article>
  );
}
