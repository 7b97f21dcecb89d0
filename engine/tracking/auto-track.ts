import { resolve } from "node:path";
import type { Report } from "../../shared/calls/call-group.ts";
import type { Argument } from "../../shared/contract.ts";
import { applyRun, type Preview } from "../../shared/edits/by-model/apply-run.ts";
import type { Draft } from "../../shared/edits/draft.ts";
import { count, nameRange } from "../../shared/edits/wording.ts";
import type { Constraints } from "../../shared/linking/constraints.ts";
import type { RecordReader } from "../../shared/project/record-set.ts";
import type { Key } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import type { JobControls } from "../jobs.ts";
import { modelStore } from "../model-store.ts";
import type { OpenProject } from "../project/open-project.ts";
import { chooseClasses, USUAL_CLASS } from "./choose-classes.ts";
import { runTracking, type TrackingResult } from "./inference.ts";

/** Runs a detector and the linker, showing tracks as they come if anyone watches, and saves them as one step. */
export async function autoTrack(
  { host, project, watched }: { host: Host; project: OpenProject; watched: boolean },
  request: Argument<"autoTrack">,
  { signal, report }: JobControls,
): Promise<Report> {
  const { session, files } = project;
  session.file.lock();
  const video = await files.counted(request.video);
  const range = {
    first: request.range?.first ?? 1,
    last: Math.min(request.range?.last ?? Infinity, video.frames),
  };
  if (range.first > range.last)
    throw new UserError(`Frame ${range.first} is past the end of ${video.name} (${video.frames} frames).`);

  const path = request.detections !== undefined && video.path === null ? null : await files.locate(video.key);
  const { source, classes, model, notes } = await chooseSource(path, request, { signal, report });
  const { preset, device, linker } = request;
  const constraints = constraintsOf(session.file, video.key);
  const writeRun =
    ({ tracks, covered }: TrackingResult) =>
    (draft: Draft, preview: Preview | undefined) => {
      if (!covered || !draft.get("video", video.key))
        return { title: "Stopped before any frame was tracked" };
      const found = applyRun(
        draft,
        { video: video.key, ...covered, model, preset, classes },
        tracks,
        preview,
        request.range !== undefined,
      );
      const frames = covered.first === 1 && covered.last === video.frames ? "" : nameRange(covered);
      return { title: `Auto-tracked ${count(found, "track")}${frames}` };
    };
  try {
    const result = await runTracking(
      host,
      {
        ...source,
        info: video,
        range,
        classes,
        preset,
        device,
        linker,
        constraints,
        cache: session.file.path !== null,
      },
      {
        onProgress: report,
        onDevice: (used) => report({ device: used }),
        onNote: (note) => notes.push(note),
        onTracks: watched
          ? (sofar) => void session.preview(writeRun(sofar)).catch(() => undefined)
          : undefined,
      },
      signal,
    );
    const { title } = await session.commitJob(
      { video: video.key, frame: null, long: true },
      writeRun(result),
    );
    // What was found is saved, but a run that broke off must not pass for a whole one.
    if (!signal.aborted && result.covered && result.covered.last < range.last)
      throw new UserError(notes.at(-1) ?? title);
    if (constraints.count > 0 && result.tracks.length > constraints.count)
      notes.push(
        `The roster names ${constraints.count}, but ${result.tracks.length} tracks were found that cannot be so few objects. Check the roster, or mark a region to ignore.`,
      );
    return { title, notes };
  } finally {
    await session.preview();
  }
}

const constraintsOf = (records: RecordReader, video: Key): Constraints => ({
  decisions: records.ofVideo("decision", video).sort((a, b) => a.key - b.key),
  regions: records.ofVideo("region", video),
  count: records.ofVideo("roster", video)[0]?.names.length ?? 0,
});

/** A detections file, or else a model, which is downloaded if need be. */
async function chooseSource(
  video: string | null,
  request: Argument<"autoTrack">,
  { signal, report }: JobControls,
) {
  if (request.detections !== undefined) {
    const label = request.classes?.[0] ?? USUAL_CLASS;
    const source = { video, detections: resolve(request.detections), label };
    return { source, classes: [label], model: "detections", notes: [] as string[] };
  }
  const { model, notes } = await (await modelStore()).resolve(request.model, { onProgress: report, signal });
  const classes = chooseClasses(model, request.classes);
  if (!request.classes && classes.length > 0)
    notes.push(`Tracked the class "${USUAL_CLASS}". Choose others with --classes.`);
  return { source: { video: video!, model }, classes, model: model.id, notes };
}
