import type { Video } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { clamp } from "../state/playhead.ts";
import { getState, setState, watch, type State } from "../state/store.ts";

/** A longer video opens on its start, since its tracks would be specks. */
const FIRST_VIEW_SECONDS = 180;
const FEWEST_FRAMES = 12;

/** Frame N covers N to N + 1 on this axis. */
export type FrameWindow = NonNullable<State["window"]>;

export function windowOf({ window }: Pick<State, "window">, video: Video): FrameWindow {
  const frames = Math.min(window?.frames ?? Math.round(FIRST_VIEW_SECONDS * video.fps), video.frames);
  return { start: clamp(window?.start ?? 1, 1, video.frames + 1 - frames), frames };
}

export const framesIn = ({ start, frames }: FrameWindow): Range => ({
  first: Math.floor(start),
  last: Math.ceil(start + frames) - 1,
});

export function moveWindow(change: (window: FrameWindow, video: Video) => FrameWindow): void {
  const state = getState();
  const video = state.scene?.video;
  if (video) setState({ window: windowOf({ window: change(windowOf(state, video), video) }, video) });
}

export function zoomWindow(factor: number, about: number): void {
  moveWindow((old, video) => {
    const frames = clamp(old.frames / factor, FEWEST_FRAMES, video.frames);
    return { start: about - clamp((about - old.start) / old.frames, 0, 1) * frames, frames };
  });
}

/** Turns the page when the playhead leaves the window. */
export function keepPlayheadInWindow(): void {
  watch(["frame"], (state, previous) => {
    if (!state.scene || state.scene.video.key !== previous.scene?.video.key) return;
    const { start, frames } = windowOf(state, state.scene.video);
    const middle = state.frame + 0.5;
    if (middle >= start && middle <= start + frames) return;
    const share = Math.abs(state.frame - previous.frame) > frames / 4 ? 0.5 : middle > start ? 0.1 : 0.9;
    moveWindow(() => ({ start: state.frame - frames * share, frames }));
  });
}
