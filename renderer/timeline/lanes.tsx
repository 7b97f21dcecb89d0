import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { Surface, type Drawing } from "../controls/surface.tsx";
import { layoutScale, units } from "../controls/theme.ts";
import { clamp } from "../state/playhead.ts";
import { getState, useApp, watch, type State } from "../state/store.ts";
import { hoverLanes, pressLanes, wheelLanes } from "./lane-gestures.ts";
import { lanesLive, lanesOf, layoutOf } from "./layout.ts";
import { HEADER_WIDTH, LANE_HEIGHT, RULER_HEIGHT } from "./measures.ts";
import { paintLanes } from "./paint-lanes.ts";

function scrollToSelection(state: State): void {
  const { size } = lanesLive.getState();
  const layout = state.scene && layoutOf(state, state.scene, size);
  const lane = layout?.lanes.findIndex(({ key }) => key === state.selection.at(-1)) ?? -1;
  if (!layout || lane < 0) return;
  lanesLive.setState({
    scroll: clamp(layout.scroll, (lane + 1) * LANE_HEIGHT - (size.height - RULER_HEIGHT), lane * LANE_HEIGHT),
  });
}

const drawing: Drawing = {
  paint(pen, size) {
    const state = getState();
    if (state.scene) paintLanes(pen, size, state, state.scene);
  },
  subscribe: (repaint) => [
    watch(["scene", "window", "selection", "hidden", "range", "reach", "settings", "queue", "card"], repaint),
    watch(["frame"], ({ settings }) => settings.nearPlayhead && repaint()),
    watch(["selection"], scrollToSelection),
    lanesLive.subscribe(repaint),
  ],
  press: pressLanes,
  hover: hoverLanes,
  wheel: wheelLanes,
  resize(size) {
    lanesLive.setState({ size });
    scrollToSelection(getState());
  },
};

/** An element over the canvas, so that playing repaints no lane. */
function Playhead() {
  const size = useStore(lanesLive, (state) => state.size);
  const x = useApp((state) => (state.scene ? layoutOf(state, state.scene, size).xOf(state.frame + 0.5) : 0));
  return (
    <div
      className="playhead"
      hidden={x < HEADER_WIDTH || x > size.width}
      style={{ transform: `translateX(${units(x)})` }}
    />
  );
}

/** A real scroll bar beside the canvas, around an empty element as tall as all lanes. */
function LaneScroller() {
  const element = useRef<HTMLDivElement>(null);
  const lanes = useApp((state) => (state.scene ? lanesOf(state, state.scene).length : 0));
  const scroll = useStore(lanesLive, (state) => state.scroll);
  useEffect(() => void element.current?.scrollTo({ top: scroll * layoutScale() }), [scroll, lanes]);
  return (
    <div
      ref={element}
      className="lane-scroller"
      tabIndex={-1}
      aria-hidden
      style={{ marginTop: units(RULER_HEIGHT) }}
      onScroll={({ currentTarget }) => {
        const top = currentTarget.scrollTop / layoutScale();
        if (Math.abs(top - lanesLive.getState().scroll) >= 1) lanesLive.setState({ scroll: top });
      }}
    >
      <div style={{ height: units(lanes * LANE_HEIGHT) }} />
    </div>
  );
}

export function Lanes() {
  const message = useApp((state) => {
    if (!state.scene || lanesOf(state, state.scene).length > 0) return null;
    return state.scene.tracks.length > 0 ? "No track is in these frames." : "Each track gets a lane here.";
  });
  return (
    <div className="lanes">
      <div className="fill">
        <Surface drawing={drawing} name="timeline" label="Timeline" />
        <Playhead />
        {message && <p className="lanes-message">{message}</p>}
      </div>
      <LaneScroller />
    </div>
  );
}
