import { createStore } from "zustand";
import type { Size } from "../../shared/box.ts";
import type { Key, Track } from "../../shared/project/records.ts";
import { extentOf } from "../../shared/project/track-facts.ts";
import { overlaps, type Range } from "../../shared/range.ts";
import { clamp } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import type { State } from "../state/store.ts";
import { HEADER_WIDTH, LANE_HEIGHT, RIGHT_MARGIN, RULER_HEIGHT } from "./measures.ts";
import { framesIn, windowOf } from "./window.ts";

const NEAR_SECONDS = 1;

/** What the pointer is doing on the timeline, and how far its lanes are scrolled. */
export const lanesLive = createStore<{
  size: Size;
  scroll: number;
  /** A span's end being dragged: the span as it would be. */
  trim: { track: Key; from: Range; to: Range } | null;
  /** A span being carried to another lane. */
  carry: { track: Key; range: Range; lane: number } | null;
}>(() => ({ size: { width: 0, height: 0 }, scroll: 0, trim: null, carry: null }));

let remembered: { inputs: unknown[]; lanes: Track[] } | undefined;

/** The tracks that get a lane: those in the frames on view, or near the playhead, and the selected ones. */
export function lanesOf(state: State, scene: Scene): Track[] {
  // In whole steps, so that lanes do not jump about on every frame.
  const step = Math.max(1, Math.round(scene.video.fps * NEAR_SECONDS));
  const near = Math.round(state.frame / step) * step;
  const range = state.settings.nearPlayhead
    ? { first: near - step, last: near + step }
    : framesIn(windowOf(state, scene.video));
  const inputs = [scene, range.first, range.last, state.selection];
  if (remembered?.inputs.every((input, index) => input === inputs[index])) return remembered.lanes;
  const selected = new Set(state.selection);
  remembered = {
    inputs,
    lanes: scene.tracks.filter((track) => overlaps(extentOf(track), range) || selected.has(track.key)),
  };
  return remembered.lanes;
}

export function layoutOf(state: State, scene: Scene, size: Size) {
  const window = windowOf(state, scene.video);
  const lanes = lanesOf(state, scene);
  const frameWidth = (size.width - HEADER_WIDTH - RIGHT_MARGIN) / window.frames;
  const mostScroll = Math.max(0, lanes.length * LANE_HEIGHT - (size.height - RULER_HEIGHT));
  const scroll = clamp(lanesLive.getState().scroll, 0, mostScroll);
  const positionAt = (x: number) => window.start + (x - HEADER_WIDTH) / frameWidth;
  return {
    window,
    lanes,
    frameWidth,
    scroll,
    mostScroll,
    positionAt,
    /** The left side of a frame. */
    xOf: (frame: number) => HEADER_WIDTH + (frame - window.start) * frameWidth,
    frameAt: (x: number) => clamp(Math.floor(positionAt(x)), 1, scene.video.frames),
    topOf: (lane: number) => RULER_HEIGHT + lane * LANE_HEIGHT - scroll,
    laneAt: (y: number) => Math.floor((y - RULER_HEIGHT + scroll) / LANE_HEIGHT),
  };
}

export type Layout = ReturnType<typeof layoutOf>;
