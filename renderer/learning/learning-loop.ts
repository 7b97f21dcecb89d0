import { create } from "zustand";
import type { Report } from "../../shared/calls/call-group.ts";
import { count } from "../../shared/edits/wording.ts";
import { USUAL_ARCHITECTURE } from "../../shared/learning/architectures.ts";
import type { Suggestion } from "../../shared/learning/suggest-frames.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { ALL_FRAMES, oneFrame, rangeAt, type Range } from "../../shared/range.ts";
import { ask } from "../dialogs/ask.tsx";
import { engine } from "../engine.ts";
import { apply } from "../state/editing.ts";
import { announceReport } from "../state/notices.ts";
import { goTo } from "../state/playhead.ts";
import { savedRecords } from "../state/project.ts";
import type { Scene } from "../state/scene.ts";
import { changeSettings } from "../state/settings.ts";
import { getState, setState, watch } from "../state/store.ts";

const START = {
  /** The frames to label, by video. They stay put while the user works through them. */
  rounds: {} as Record<Key, Suggestion[] | undefined>,
  /** Null until the user types one. */
  name: null as string | null,
  architecture: USUAL_ARCHITECTURE,
  tracksAfterwards: true,
};

export const useLoop = create(() => START);
watch(["project"], () => useLoop.setState(START));

export async function suggestRound(video: Key): Promise<void> {
  const round = await engine.suggestFrames({ video });
  useLoop.setState(({ rounds }) => ({ rounds: { ...rounds, [video]: round } }));
}

/** The suggested frames that are not complete yet. */
export const openFrames = ({ video, marks }: Scene, rounds = useLoop.getState().rounds): number[] =>
  (rounds[video.key] ?? []).map(({ frame }) => frame).filter((frame) => !rangeAt(marks.complete, frame));

export const isEmpty = ({ tracksNear }: Scene, frame: number): boolean =>
  !tracksNear(frame).some(({ spans }) => rangeAt(spans, frame));

export async function completeAndGoOn(scene: Scene, frame: number): Promise<void> {
  const video = scene.video.key;
  const question = `Frame ${frame} has no box. If it is complete, the model learns that nothing in it is an object.`;
  if (isEmpty(scene, frame) && !(await ask(question, [{ title: "It is empty", value: true }]))) return;
  if (!(await apply({ type: "markFrames", video, kind: "complete", range: oneFrame(frame), on: true })))
    return;
  const others = openFrames(scene).filter((other) => other !== frame);
  const next = others.find((other) => other > frame) ?? others[0];
  if (!next) return;
  // Both would lie over the picture, in the way of drawing.
  setState({ notice: null, selection: [] });
  goTo(next);
}

/** With a range, a run also redoes the models' boxes in tracks that were corrected. */
async function run(model: string, video: Key, range: Range): Promise<{ report: Report; stopped: boolean }> {
  const earlier = new Set(savedRecords().all("run"));
  const report = await engine.autoTrack({ video, model, classes: [], range });
  const last = Math.min(range.last, savedRecords().get("video", video)?.frames ?? 0);
  const finished = savedRecords()
    .all("run")
    .some((run) => !earlier.has(run) && run.last === last);
  return { report, stopped: !finished };
}

export async function prefill(model: string, video: Key, frames: number[]): Promise<void> {
  for (const frame of frames) if ((await run(model, video, oneFrame(frame))).stopped) return;
  announceReport({ title: `Pre-filled ${count(frames.length, "frame")}`, notes: [] });
}

/** Tracks the videos one after another, and suggests new frames where the model was unsure. */
export async function retrack(model: string, videos: Video[]): Promise<void> {
  for (const { key } of videos) {
    const { report, stopped } = await run(model, key, ALL_FRAMES);
    await suggestRound(key);
    announceReport(report);
    if (stopped) return;
  }
}

export async function learnAndGoOn(name: string, video: Video): Promise<void> {
  const { architecture, tracksAfterwards } = useLoop.getState();
  const learned = await engine.learn({ name, architecture });
  changeSettings({ model: learned.model });
  announceReport(learned);
  if (tracksAfterwards) return retrack(learned.model, [video]);
  await suggestRound(video.key);
  const { scene } = getState();
  if (scene?.video.key === video.key) await prefill(learned.model, video.key, openFrames(scene));
}
