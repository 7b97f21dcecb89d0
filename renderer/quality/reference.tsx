import { LoaderCircle, RefreshCw, Scale, X } from "lucide-react";
import { useCallback, useState } from "react";
import { countBoxes } from "../../shared/quality/tally.ts";
import { chooseReference } from "../commands/choose-reference.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { fileName } from "../state/opening.ts";
import type { Scene } from "../state/scene.ts";
import { setState, useApp } from "../state/store.ts";
import { Differences } from "./differences.tsx";
import { Section } from "./section.tsx";

/** Up to here, scoring after every edit is too quick to hold up the next one. */
const MOST_BOXES_SCORED_LIVE = 30_000;

function Comparison({ scene, path }: { scene: Scene; path: string }) {
  const [asked, setAsked] = useState(scene);
  const isLive = scene.provisional.size === 0 && countBoxes(scene.tracks) <= MOST_BOXES_SCORED_LIVE;
  const scored = isLive ? scene : asked;
  const load = useCallback(
    () => engine.compareWithReference({ video: scored.video.key, path }),
    [scored, path],
  );
  const { value, failure } = useLoaded(load);
  return (
    <>
      <div className="row">
        <span className="grow truncate" title={path}>
          {fileName(path)}
        </span>
        {scored !== scene && <Button icon={RefreshCw} title="Score again" onClick={() => setAsked(scene)} />}
        <Button icon={X} title="Stop comparing" onClick={() => setState({ reference: null })} />
      </div>
      {failure && <p className="failure">{failure}</p>}
      {!value && !failure && <LoaderCircle className="spin quiet" aria-label="Scoring" />}
      {value && !failure && (
        <>
          <dl className="scores">
            {(["HOTA", "IDF1", "MOTA"] as const).map((name) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd aria-label={name}>{(value.metrics[name] * 100).toFixed(1)}</dd>
              </div>
            ))}
          </dl>
          <Differences scene={scene} comparison={value} />
          {value.notes.length > 0 && <p className="hint">{value.notes.join(" ")}</p>}
        </>
      )}
    </>
  );
}

export function Reference({ scene }: { scene: Scene }) {
  const path = useApp((state) => state.reference);
  const choose = (
    <CommandButton command={chooseReference} icon={Scale} className="link">
      Choose…
    </CommandButton>
  );
  return (
    <Section title="Against a reference" aside={choose}>
      {path ? (
        <Comparison key={path} scene={scene} path={path} />
      ) : (
        <p className="hint">Score these tracks against ground truth or a colleague’s work.</p>
      )}
    </Section>
  );
}
