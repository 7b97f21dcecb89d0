import { useMemo, useState } from "react";
import {
  EXPORT_FORMAT_NAMES,
  EXPORT_FORMATS,
  isPictureFormat,
  type ExportFormat,
} from "../../shared/exchange/export-formats.ts";
import type { Video } from "../../shared/project/records.ts";
import { ALL_FRAMES, type Range } from "../../shared/range.ts";
import { desktop } from "../connection.ts";
import { Check, Field } from "../controls/fields.tsx";
import { engine } from "../engine.ts";
import { DestinationField, packingOf, withPacking } from "./destination-field.tsx";
import { ExportSummary } from "./export-summary.tsx";
import { FramesField, partOf } from "../controls/frames-field.tsx";
import { NumberInput } from "../controls/number-input.tsx";
import { splitsOf, VideoChoices, type VideoChoice } from "./video-choices.tsx";
import { announceReport, showError } from "../state/notices.ts";
import { projectFolder } from "../state/opening.ts";
import { toggled } from "../state/selection.ts";
import { getState } from "../state/store.ts";
import "../styles/exchange.css";
import { withConsent } from "../dialogs/ask.tsx";
import { Dialog, showDialog, type Close } from "../dialogs/dialog.tsx";

/** By project. */
const lastExport = new Map<string | null | undefined, { format: ExportFormat; out: string }>();

const usualPlace = (format: ExportFormat) => `${projectFolder() ?? ""}${getState().project?.name}-${format}`;

export const showExportDialog = (video: Video) =>
  showDialog((close) => <ExportDialog video={video} close={close} />);

function ExportDialog({ video, close }: { video: Video; close: Close }) {
  const [{ project, videos: allVideos, labels: allLabels }] = useState(getState);
  const [{ format, out }, setTarget] = useState(
    lastExport.get(project?.path) ?? { format: "mot" as const, out: usualPlace("mot") },
  );
  const [videos, setVideos] = useState<VideoChoice>({ keys: [video.key], splits: null });
  const [labels, setLabels] = useState(allLabels.map(({ key }) => key));
  const [chosenRange, setRange] = useState<Range | null>(null);
  const [every, setEvery] = useState(1);
  const [extras, setExtras] = useState({ images: false, seqmap: false });

  const facts = EXPORT_FORMATS[format];
  const chosen = allVideos.filter(({ key }) => videos.keys.includes(key));
  const frames = Math.max(1, ...chosen.map((other) => other.frames));
  const hasPictures = chosen.every(({ path }) => path !== null);
  const isOneFile = packingOf(out, facts.extension) === "file";
  const canAdd = {
    images: facts.images && hasPictures && !isOneFile,
    seqmap: format.startsWith("mot") && !isOneFile,
  };
  const range = partOf(chosenRange, frames);
  const choice = useMemo(
    () => ({
      format,
      videos: videos.keys,
      labels: labels.length < allLabels.length ? labels : undefined,
      range,
      every,
    }),
    [format, videos.keys, labels, allLabels, range, every],
  );
  const isComplete =
    chosen.length > 0 && choice.labels?.length !== 0 && (!range || range.first <= range.last);

  function changeFormat(next: ExportFormat) {
    const packing = next === "mp4" && chosen.length === 1 ? "file" : packingOf(out, facts.extension);
    const isUsual = withPacking(out, "folder", null) === usualPlace(format);
    const place = withPacking(
      isUsual ? usualPlace(next) : out,
      format === "mp4" ? "folder" : packing,
      EXPORT_FORMATS[next].extension,
    );
    setTarget({ format: next, out: place });
  }

  async function start() {
    close();
    lastExport.set(project?.path, { format, out });
    const request = {
      ...choice,
      out,
      oneFile: isOneFile,
      splits: splitsOf(videos),
      images: extras.images && canAdd.images,
      seqmap: extras.seqmap && canAdd.seqmap,
    };
    const report = await withConsent((force) => engine.exportFiles({ ...request, force }));
    if (report)
      announceReport(report, ...(desktop ? [{ title: "Show", run: () => desktop?.showInFolder(out) }] : []));
  }

  const options = (fromPictures: boolean) =>
    EXPORT_FORMAT_NAMES.filter((name) => isPictureFormat(name) === fromPictures).map((name) => (
      <option key={name} value={name} disabled={fromPictures && !hasPictures}>
        {EXPORT_FORMATS[name].title}
      </option>
    ));

  return (
    <Dialog
      title="Export"
      className="wide export"
      close={close}
      submit={{ title: "Export", disabled: !isComplete, run: () => start().catch(showError) }}
    >
      <Field label="Format" hint={`${facts.use}.`}>
        <select
          className="grow"
          aria-label="Format"
          value={format}
          onChange={({ target }) => changeFormat(target.value as ExportFormat)}
        >
          <optgroup label="Annotations">{options(false)}</optgroup>
          <optgroup label="Made from the pictures">{options(true)}</optgroup>
        </select>
      </Field>
      {allVideos.length > 1 && (
        <VideoChoices videos={allVideos} current={video} choice={videos} onChange={setVideos} />
      )}
      {allLabels.length > 1 && (
        <Field label="Labels">
          {allLabels.map(({ key, name }) => (
            <Check
              key={key}
              label={name}
              checked={labels.includes(key)}
              onChange={() => setLabels(toggled(labels, key))}
            />
          ))}
        </Field>
      )}
      <FramesField
        range={{ first: chosenRange?.first ?? 1, last: Math.min(chosenRange?.last ?? frames, frames) }}
        frames={frames}
        onChange={({ first, last }) => setRange({ first, last: last === frames ? ALL_FRAMES.last : last })}
        hint={
          (range !== undefined || every > 1) &&
          "The exported frames are numbered from 1 again, with a map to the video's own."
        }
      >
        <span className="quiet">one in every</span>
        <NumberInput label="Every Nth frame" min={1} value={every} onChange={setEvery} />
      </FramesField>
      {(canAdd.images || canAdd.seqmap) && (
        <Field label="Include">
          {canAdd.images && (
            <Check
              label="Every frame as an image"
              checked={extras.images}
              onChange={(images) => setExtras({ ...extras, images })}
            />
          )}
          {canAdd.seqmap && (
            <Check
              label="A seqmap"
              checked={extras.seqmap || videos.splits !== null}
              disabled={videos.splits !== null}
              onChange={(seqmap) => setExtras({ ...extras, seqmap })}
            />
          )}
        </Field>
      )}
      <DestinationField
        out={out}
        extension={facts.extension}
        fitsOneFile={facts.extension !== null && !videos.splits && (facts.manyVideos || chosen.length === 1)}
        onChange={(path) => setTarget({ format, out: path })}
      />
      {isComplete && <ExportSummary choice={choice} />}
    </Dialog>
  );
}
