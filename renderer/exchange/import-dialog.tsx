import { Info, LoaderCircle } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import type { Reading } from "../../shared/calls/exchange.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Existing } from "../../shared/exchange/place-tracks.ts";
import { isProjectPath } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { Field, Segments } from "../controls/fields.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { ExistingField, total } from "./existing-field.tsx";
import { FramesField, partOf } from "../controls/frames-field.tsx";
import { PreviewPicture } from "./preview-picture.tsx";
import { ReadingFields } from "./reading-fields.tsx";
import { UNDO } from "../state/editing.ts";
import { announceReport } from "../state/notices.ts";
import { showVideo } from "../state/project.ts";
import { getState } from "../state/store.ts";
import "../styles/exchange.css";
import { Dialog, showDialog, type Close } from "../dialogs/dialog.tsx";

const KIND_HINTS = {
  truth: "Models leave these boxes alone, and a correction changes only its own frame.",
  tracked: "A correction carries into neighbouring frames, and auto-track may replace these boxes.",
};

export const showImportDialog = (paths: string[]) =>
  showDialog((close) => <ImportDialog paths={paths} close={close} />);

function ImportDialog({ paths, close }: { paths: string[]; close: Close }) {
  const [{ videos, scene }] = useState(getState);
  const isProject = paths.every(isProjectPath);
  const [reading, setReading] = useState<Reading>({ path: paths, likelyVideo: scene?.video.key });
  const [kind, setKind] = useState<keyof typeof KIND_HINTS>("truth");
  const [existing, setExisting] = useState<Existing>(isProject ? "stitch" : "renumber");
  const [chosenRange, setRange] = useState<Range | null>(null);
  const [chosenPart, setPart] = useState(0);
  const change = (changes: Partial<Reading>) => setReading({ ...reading, ...changes });

  const { value: preview, failure } = useLoaded(
    useCallback(async () => ({ reading, ...(await engine.previewImport(reading)) }), [reading]),
  );
  useEffect(() => () => void engine.endPreview().catch(() => undefined), []);
  const parts = preview?.parts ?? [];
  const index = Math.min(chosenPart, parts.length - 1);
  const part = parts[index];
  const placed = parts.length === 1 && reading.video === undefined ? part!.video : undefined;
  const isCurrent = preview?.reading === reading;
  const range = parts.length === 1 ? partOf(chosenRange, part!.video.frames) : undefined;

  async function run() {
    if (!getState().project)
      await engine.open({ path: await engine.createProjectBeside({ path: paths[0]! }) });
    const report = await engine.importFile({ ...reading, existing, range, tracked: kind === "tracked" });
    const { key, name } = part!.video;
    showVideo(key ?? getState().videos.find((video) => video.name === name)!.key);
    announceReport(report, UNDO);
    close();
  }

  return (
    <Dialog
      title={isProject ? "Import a project" : "Import annotations"}
      className="import"
      close={close}
      submit={{ title: "Import", disabled: !isCurrent || !part, run }}
    >
      <div className="import-preview">
        {failure ? (
          <div className="preview-frame">
            <p className="failure" role="alert">
              {failure}
            </p>
          </div>
        ) : part ? (
          <PreviewPicture key={index} part={part} index={index} />
        ) : (
          <div className="preview-frame">
            {preview ? "There is no video in it." : <LoaderCircle className="spin" aria-label="Reading" />}
          </div>
        )}
        {!failure && preview && (
          <ul className="import-notes" aria-label="What was assumed">
            {preview.notes.map((note) => (
              <li key={note}>
                <Info /> {note}
              </li>
            ))}
          </ul>
        )}
      </div>
      <div className="import-settings">
        <div>
          <strong role="status">
            {failure
              ? "Nothing can be imported yet"
              : isCurrent
                ? `${count(total(parts, "tracks"), "track")} with ${count(total(parts, "boxes"), "box", "boxes")}${parts.length > 1 ? ` in ${parts.length} videos` : ""}`
                : "Reading…"}
          </strong>
          <p className="hint path">
            {paths.length === 1 ? paths[0] : `${paths[0]} and ${paths.length - 1} more`}
          </p>
        </div>
        {parts.length > 1 && (
          <Field label="Preview">
            <select
              className="grow"
              aria-label="Preview of"
              value={index}
              onChange={({ target }) => setPart(Number(target.value))}
            >
              {parts.map(({ video, tracks }, at) => (
                <option key={at} value={at}>
                  {video.name}
                  {video.key === null && " (new)"}, {count(tracks, "track")}
                </option>
              ))}
            </select>
          </Field>
        )}
        {(parts.length <= 1 || videos.length > 0) && (
          <Field label="Into">
            <select
              className="grow"
              aria-label="Into"
              value={reading.video ?? ""}
              onChange={({ target }) => change({ video: Number(target.value) || undefined })}
            >
              <option value="">
                {placed ? `${placed.name}${placed.key === null ? " (new)" : ""}` : "Each video by its name"}
              </option>
              {videos
                .filter(({ key }) => key !== placed?.key)
                .map(({ key, name }) => (
                  <option key={key} value={key}>
                    {name}
                  </option>
                ))}
            </select>
          </Field>
        )}
        {!isProject && <ReadingFields reading={reading} preview={preview} change={change} />}
        {parts.length === 1 && (
          <FramesField
            range={chosenRange ?? { first: 1, last: part!.video.frames }}
            frames={part!.video.frames}
            onChange={setRange}
          />
        )}
        {!isProject && (
          <Field label="The file is" hint={KIND_HINTS[kind]}>
            <Segments
              label="The file is"
              value={kind}
              onChange={setKind}
              options={{ truth: "Ground truth", tracked: "A tracker's output" }}
            />
          </Field>
        )}
        {total(parts, "present") > 0 && (
          <ExistingField
            parts={parts}
            existing={existing}
            hasRange={range !== undefined}
            onChange={setExisting}
          />
        )}
      </div>
    </Dialog>
  );
}
