import { useState } from "react";
import { Field, Segments } from "../controls/fields.tsx";
import { engine } from "../engine.ts";
import { UNDO } from "../state/editing.ts";
import { announceReport } from "../state/notices.ts";
import type { Scene } from "../state/scene.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const KIND_HINTS = {
  truth: "Models leave these boxes alone, and a correction changes only its own frame.",
  tracked: "A correction carries into neighbouring frames, and auto-track may replace these boxes.",
};
const EXISTING_HINTS = {
  renumber: "A track whose ID is already taken gets a new one.",
  replace: "The video's tracks are removed first. Undo brings them back.",
};

export const showImportDialog = (path: string, scene: Scene) =>
  showDialog((close) => <ImportDialog path={path} scene={scene} close={close} />);

function ImportDialog({ path, scene, close }: { path: string; scene: Scene; close: Close }) {
  const [kind, setKind] = useState<keyof typeof KIND_HINTS>("truth");
  const [existing, setExisting] = useState<keyof typeof EXISTING_HINTS>("renumber");
  async function run() {
    const format = kind === "tracked" ? "mot-results" : undefined;
    announceReport(await engine.importFile({ path, video: scene.video.key, format, existing }), UNDO);
    close();
  }
  return (
    <Dialog title={`Import into ${scene.video.name}`} close={close} submit={{ title: "Import", run }}>
      <p className="hint path">{path}</p>
      <Field label="The file is" hint={KIND_HINTS[kind]}>
        <Segments
          label="The file is"
          value={kind}
          onChange={setKind}
          options={{ truth: "Ground truth", tracked: "A tracker's output" }}
        />
      </Field>
      {scene.tracks.length > 0 && (
        <Field label="Other tracks" hint={EXISTING_HINTS[existing]}>
          <Segments
            label="Other tracks"
            value={existing}
            onChange={setExisting}
            options={{ renumber: "Add to them", replace: "Replace them" }}
          />
        </Field>
      )}
    </Dialog>
  );
}
