import { evaluateFiles as evaluate } from "../engine/annotation-files/evaluate-files.ts";
import { createEngine } from "../engine/engine.ts";
import type { EngineCalls, Job } from "../shared/contract.ts";
import { chunkFromBytes, type TrackBox } from "../shared/project/chunk.ts";
import { frameBoxes } from "../shared/project/frame-boxes.ts";
import { byKey, RecordSet, type RecordReader } from "../shared/project/record-set.ts";
import type { Key } from "../shared/project/records.ts";
import { describeError, UserError } from "../shared/user-error.ts";
import { forkHost } from "./fork-host.ts";

export { area, centre, iou, type Box, type Point } from "../shared/box.ts";
export type { Edit, Outcome, Question } from "../shared/edits/edit.ts";
export type { Label, Track, Video } from "../shared/project/records.ts";
export { ALL_FRAMES, fromFrame, type Range } from "../shared/range.ts";
export { UserError, type Job, type Key, type TrackBox };

/** A script hears of a missing file or a full disk as the window and the command line do. */
const explained =
  <Arguments extends unknown[], Result>(call: (...given: Arguments) => Promise<Result>) =>
  (...given: Arguments): Promise<Result> =>
    call(...given).catch((cause: unknown) => {
      const message = describeError(cause);
      throw message === (cause as Error).message ? cause : new UserError(message, { cause });
    });

/** Scores tracks against ground truth, both of any format, as `trackbench eval` does. */
export const evaluateFiles = explained(evaluate);

const CALLS = [
  "addVideo",
  "autoTrack",
  "follow",
  "importFile",
  "exportFiles",
  "edit",
  "undo",
  "redo",
  "saveCopy",
  "cancelJob",
] as const;

/** An open project. Each call is the one that the window makes, and is saved before it resolves. */
export interface Project extends Pick<EngineCalls, (typeof CALLS)[number]> {
  /** Videos, labels, tracks and the rest, as they are now. */
  records: RecordReader;
  /** A track's box in each frame where it has one, as the stage shows it: 0-based pixels, frames from 1. */
  boxesOf(track: Key): Promise<TrackBox[]>;
  /** Stops a running job, frees the project for others and ends the worker processes. */
  close(): Promise<void>;
}

/** Opens a project, which is made if need be. A null path gives one in memory. */
export async function openProject(
  path: string | null,
  { onProgress }: { onProgress?: (job: Job) => void } = {},
): Promise<Project> {
  const engine = createEngine(forkHost());
  const { calls } = engine;
  const records = new RecordSet();
  engine.subscribe((event) => {
    if (event.type === "project") records.apply(event.project?.records ?? []);
    if (event.type === "changed") records.apply(event.changes);
    if (event.type === "job" && event.job) onProgress?.(event.job);
  });
  await explained(calls.openProject)({ path, create: true }).catch(async (error: unknown) => {
    await engine.close();
    throw error;
  });

  async function boxesOf(key: Key): Promise<TrackBox[]> {
    const track = records.get("track", key);
    if (!track) throw new UserError(`No track has the key ${key}. A track's key is not its ID.`);
    const keys = track.chunks.map((chunk) => chunk.key);
    const stored = await calls.readChunks({ keys });
    const chunks = new Map(keys.map((chunk, index) => [chunk, chunkFromBytes(stored[index]!)]));
    const scene = {
      video: records.get("video", track.video)!,
      labels: byKey(records.all("label")),
      read: (chunk: Key) => chunks.get(chunk)!,
    };
    const boxes: TrackBox[] = [];
    for (const { first, last } of track.spans)
      for (let frame = first; frame <= last; frame++)
        boxes.push(...frameBoxes(scene, [track], frame).map(({ box }) => box));
    return boxes;
  }

  const chosen = Object.fromEntries(CALLS.map((name) => [name, explained<never[], unknown>(calls[name])]));
  return {
    ...(chosen as Pick<EngineCalls, (typeof CALLS)[number]>),
    records,
    boxesOf,
    close: () => engine.close(),
  };
}
