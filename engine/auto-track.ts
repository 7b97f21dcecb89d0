import { resolve } from "node:path";
import type { Argument, Report } from "../shared/contract.ts";
import { applyRun, type Preview } from "../shared/edits/apply-run.ts";
import type { Draft } from "../shared/edits/draft.ts";
import { count, nameRange } from "../shared/edits/wording.ts";
import { sameName } from "../shared/project/labels.ts";
import { UserError } from "../shared/user-error.ts";
import type { Host } from "./host.ts";
import type { JobControls } from "./jobs.ts";
import { modelStore } from "./model-store.ts";
import type { OpenProject } from "./open-project.ts";
import { runTracking, type TrackingResult } from "./tracking/inference.ts";

const USUAL_CLASS = "person";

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

  const notes: string[] = [];
  const { source, classes, model } = await (async () => {
    if (request.detections !== undefined) {
      const label = request.classes?.[0] ?? USUAL_CLASS;
      const path = video.path === null ? null : await files.locate(video.key);
      return {
        source: { video: path, detections: resolve(request.detections), label },
        classes: [label],
        model: "detections",
      };
    }
    const path = await files.locate(video.key);
    const { model, notes: remarks } = await (
      await modelStore()
    ).resolve(request.model, { onProgress: report, signal });
    notes.push(...remarks);
    return {
      source: { video: path, model },
      classes: chooseClasses(model, request.classes, notes),
      model: model.id,
    };
  })();

  const { preset, device, linker } = request;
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
      );
      const frames = covered.first === 1 && covered.last === video.frames ? "" : nameRange(covered);
      return { title: `Auto-tracked ${count(found, "track")}${frames}` };
    };
  try {
    const result = await runTracking(
      host,
      { ...source, info: video, range, classes, preset, device, linker, cache: session.file.path !== null },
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
    return {
      ...(await session.commitJob({ video: video.key, frame: null, long: true }, writeRun(result))),
      notes,
    };
  } finally {
    await session.preview();
  }
}

function chooseClasses(
  model: { title: string; classes: string[] },
  asked: string[] | undefined,
  notes: string[],
): string[] {
  if (asked === undefined) {
    if (!model.classes.includes(USUAL_CLASS)) return [];
    notes.push(`Tracked the class "${USUAL_CLASS}". Choose others with --classes.`);
    return [USUAL_CLASS];
  }
  return asked.map((name) => {
    const known = model.classes.find((other) => sameName(other, name.trim()));
    if (!known)
      throw new UserError(`${model.title} has no class "${name}". It knows: ${model.classes.join(", ")}.`);
    return known;
  });
}
