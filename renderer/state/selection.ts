import { frameBefore, frameFrom } from "../../shared/project/box-at.ts";
import type { Key, Track } from "../../shared/project/records.ts";
import { goTo } from "./playhead.ts";
import { getState, setState } from "./store.ts";

export const toggled = <T>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

export const select = (selection: Key[]): void => setState({ selection, reach: null, activeRegion: null });

/** A click on a track, wherever it is shown. It answers a command that waits for a second track. */
export function clickTrack(key: Key, adding: boolean): void {
  const { tool, selection } = getState();
  if (tool.kind !== "pick") return select(adding ? toggled(selection, key) : [key]);
  if (selection.includes(key)) return;
  setState({ tool: { kind: "select" } });
  tool.onPick(key);
}

/** A right click makes a track the subject of its menu, unless it is already among the selected. */
export function aimAt(track: Track | undefined): null {
  if (track && !getState().selection.includes(track.key)) select([track.key]);
  return null;
}

/** Moves to the nearest frame in which the track has a box. */
export function reveal(track: Track): void {
  const { frame } = getState();
  const near = [frameFrom(track, frame), frameBefore(track, frame)].filter((other) => other !== null);
  const nearest = near.sort((a, b) => Math.abs(a - frame) - Math.abs(b - frame))[0]!;
  if (nearest !== frame) goTo(nearest);
}
