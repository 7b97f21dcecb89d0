import type { Box } from "../../shared/box.ts";
import type { Anchor, Key } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { zoomToArea } from "../stage/camera.ts";
import { goTo } from "./playhead.ts";
import { select } from "./selection.ts";
import { getState, setState, watch, type State } from "./store.ts";

/** A moment that is being pointed out. The stage dims all but the selected tracks. */
export interface Spotlight {
  /** Playing goes round and round in these frames. */
  loop: Range | null;
  /** Boxes that no track has, such as a reference's. */
  outlines: (Anchor & { text: string })[];
}

/** The user's own zoom, while a spotlight has changed it. */
let ownCamera: State["camera"] | null = null;

export function visit(frame: number, tracks: Key[]): void {
  select(tracks);
  goTo(frame);
}

/** The stage zooms to the boxes `near`, or shows the whole picture where there are none. */
export function pointOut(frame: number, tracks: Key[], spotlight: Spotlight, near: Box[] = []): void {
  ownCamera ??= getState().camera;
  visit(frame, tracks);
  zoomToArea(near);
  setState({ spotlight, playing: spotlight.loop !== null });
}

/** It ends when the user turns to something else. The zoom stays for a repair by hand, until the tab is left. */
export function keepSpotlightBrief(): void {
  watch(["tab", "selection"], ({ spotlight, playing }) => {
    if (spotlight) setState({ spotlight: null, playing: playing && !spotlight.loop });
  });
  watch(["tab", "scene"], ({ tab, scene }, previous) => {
    const isSameVideo = scene?.video.key === previous.scene?.video.key;
    if (isSameVideo && tab === previous.tab) return;
    if (ownCamera && isSameVideo) setState({ camera: ownCamera });
    ownCamera = null;
  });
}
