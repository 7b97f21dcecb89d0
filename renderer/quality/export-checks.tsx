import { CircleCheck } from "lucide-react";
import { useCallback } from "react";
import { Button } from "../controls/command-button.tsx";
import { IdChip } from "../controls/fields.tsx";
import { ShortList } from "../controls/short-list.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import type { Scene } from "../state/scene.ts";
import { visit } from "../state/spotlight.ts";
import { Section } from "./section.tsx";

export function ExportChecks({ scene }: { scene: Scene }) {
  const load = useCallback(() => {
    const video = scene.video.key;
    return Promise.all([
      engine.checkExport({ format: "mot", videos: [video] }),
      engine.exportFaults({ video }),
    ]);
  }, [scene]);
  const { value, failure } = useLoaded(load);
  const [warnings, faults] = [value?.[0].warnings ?? [], value?.[1] ?? []];
  return (
    <Section title="Before exporting">
      {failure && <p className="failure">{failure}</p>}
      {value && warnings.length + faults.length === 0 && (
        <p className="row good">
          <CircleCheck /> Nothing here would break an export.
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="warning">
          {warning}
        </p>
      ))}
      <ShortList label="Faults" items={faults.filter(({ track }) => scene.track.has(track))}>
        {({ track, frame, text }) => (
          <Button className="entry" onClick={() => visit(frame, [track])}>
            <IdChip id={scene.track.get(track)!.id} />
            <span className="grow">{text}</span>
            <span className="quiet">{frame}</span>
          </Button>
        )}
      </ShortList>
    </Section>
  );
}
