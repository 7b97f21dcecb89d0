import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { FoundVideo } from "../../engine/video/find-videos.ts";
import { modelStore } from "../../engine/model-store.ts";
import { chooseClasses } from "../../engine/tracking/choose-classes.ts";
import { count } from "../../shared/edits/wording.ts";
import { describeError, DISK_FULL, SAVE_FAILED, UserError } from "../../shared/user-error.ts";
import { checkOutputFolder } from "../options/check-output.ts";
import { currentRecords } from "../current-records.ts";
import { note, noteReport } from "../terminal/print.ts";
import { showProgress } from "../terminal/progress.ts";
import { withProject } from "../with-project.ts";
import { finishedVideos } from "./finished-runs.ts";
import { runTracking, type TrackOptions } from "./run-tracking.ts";

interface Tally {
  tracked: number;
  skipped: number;
  failures: string[];
}

function summary({ tracked, skipped, failures }: Tally, total: number): string[] {
  const left = total - tracked - skipped - failures.length;
  const counts = `${tracked} tracked, ${skipped} already done, ${failures.length} failed`;
  return [
    `${count(total, "video")}: ${counts}${left > 0 ? `, ${left} not finished` : ""}.`,
    ...(skipped > 0 ? ["--force tracks finished videos again."] : []),
    ...failures,
  ];
}

/** Tracks each video that has no result yet. One that fails is named at the end, and the others go on. */
export async function trackBatch(all: FoundVideo[], options: TrackOptions): Promise<void> {
  const { out, project, force, shard = { number: 1, of: 1 } } = options;
  const videos = all.filter((_, index) => index % shard.of === shard.number - 1);
  const resultOf = ({ name }: FoundVideo) => (out === undefined ? null : resolve(out, `${name}.txt`));
  const lacksResult = (video: FoundVideo) => out !== undefined && (force || !existsSync(resultOf(video)!));
  const pending = project === undefined ? videos.filter(lacksResult) : videos;
  const tally: Tally = { tracked: 0, skipped: videos.length - pending.length, failures: [] };
  if (pending.length === 0) return note(...summary(tally, videos.length));
  if (out !== undefined) checkOutputFolder(out);

  await withProject(project, async (engine, interrupted) => {
    // Now, so that a wrong model or class is one failure and not one for each video.
    const store = await modelStore();
    const { model } = await store.resolve(options.model, { onProgress: showProgress, signal: interrupted });
    const finished = finishedVideos(await currentRecords(engine), {
      ...options,
      model: model.id,
      classes: chooseClasses(model, options.classes),
    });

    async function track(video: FoundVideo, place: string): Promise<"tracked" | "skipped"> {
      // Each video's tracks leave memory before the next one's come.
      if (project === undefined) await engine.openProject({ path: null, create: true });
      const { key, warning } = await engine.addVideo({ path: video.path });
      const isFinished = !force && finished.has(key);
      if (!isFinished) {
        note(`${place} ${video.name}`, warning);
        const report = await runTracking(engine, key, options, interrupted).catch(async (error: unknown) => {
          await engine.forgetVideo({ video: key });
          throw error;
        });
        noteReport(report);
      }
      if (lacksResult(video)) {
        // Another job on the same folder may have just written the same rows.
        const file = { out: resultOf(video)!, oneFile: true, force: true };
        await engine.exportFiles({ format: "mot-results", videos: [key], ...file });
      }
      return isFinished ? "skipped" : "tracked";
    }

    try {
      for (const [index, video] of pending.entries()) {
        interrupted.throwIfAborted();
        try {
          tally[await track(video, `[${index + 1}/${pending.length}]`)]++;
        } catch (error) {
          const message = describeError(error);
          if (interrupted.aborted || message.startsWith(SAVE_FAILED) || message.includes(DISK_FULL))
            throw error;
          tally.failures.push(`Failed: ${video.name}: ${message}`);
          note(tally.failures.at(-1)!);
        }
      }
    } finally {
      note(...summary(tally, videos.length));
    }
    if (tally.tracked + tally.skipped === 0) throw new UserError("No video could be tracked.");
  });
  if (tally.failures.length > 0) process.exitCode = 1;
}
