import type { Point, Size } from "../../shared/box.ts";
import type { Track } from "../../shared/project/records.ts";
import { intersect, rangeAt, type Range } from "../../shared/range.ts";
import { isAdding, RIGHT_BUTTON, type Gesture, type Modifiers } from "../controls/surface.tsx";
import { showCard } from "../state/card.ts";
import { doubtsOn } from "../state/doubts.ts";
import { apply } from "../state/editing.ts";
import { clamp, goTo } from "../state/playhead.ts";
import { aimAt, clickTrack, reveal, select } from "../state/selection.ts";
import { getState, setState } from "../state/store.ts";
import { lanesLive, layoutOf, type Layout } from "./layout.ts";
import { DOUBT_RADIUS, HEADER_WIDTH, LANE_HEIGHT, RULER_HEIGHT } from "./measures.ts";
import { moveWindow, zoomWindow } from "./window.ts";

const GRIP = 5;

function targetAt(point: Point, size: Size) {
  const state = getState();
  const layout = layoutOf(state, state.scene!, size);
  const track = point.y > RULER_HEIGHT ? layout.lanes[layout.laneAt(point.y)] : undefined;
  const frame = layout.frameAt(point.x);
  const inLane = point.x >= HEADER_WIDTH && track && !track.locked;
  return {
    layout,
    track,
    frame,
    span: inLane ? rangeAt(track.spans, frame) : undefined,
    grip: inLane ? gripAt(layout, track, point.x) : undefined,
  };
}

/** The span end under the pointer. The middle of even a short span is left for carrying it. */
function gripAt(layout: Layout, track: Track, x: number): { span: Range; end: keyof Range } | undefined {
  for (const span of track.spans) {
    const [left, right] = [layout.xOf(span.first), layout.xOf(span.last + 1)];
    const inward = Math.min(GRIP, (right - left) / 3);
    if (x >= left - GRIP && x <= left + inward) return { span, end: "first" };
    if (x >= right - inward && x <= right + GRIP) return { span, end: "last" };
  }
  return undefined;
}

export function hoverLanes(point: Point | null, size: Size): string {
  if (!point) return "";
  const { track, span, grip } = targetAt(point, size);
  return grip ? "col-resize" : span ? "grab" : track ? "pointer" : "";
}

export function wheelLanes(point: Point, event: WheelEvent, size: Size): void {
  const { layout } = targetAt(point, size);
  const across = event.shiftKey
    ? event.deltaY || event.deltaX
    : Math.abs(event.deltaX) > Math.abs(event.deltaY)
      ? event.deltaX
      : 0;
  if (across) moveWindow(({ start, frames }) => ({ start: start + across / layout.frameWidth, frames }));
  else if (event.ctrlKey || event.metaKey || point.y < RULER_HEIGHT)
    zoomWindow(Math.exp(-event.deltaY * 0.003), layout.positionAt(point.x));
  else lanesLive.setState({ scroll: clamp(layout.scroll + event.deltaY, 0, layout.mostScroll) });
}

export function pressLanes(point: Point, keys: Modifiers, size: Size): Gesture | null {
  const { layout, track, frame, span, grip } = targetAt(point, size);
  const adding = isAdding(keys);
  if (keys.button === RIGHT_BUTTON) {
    if (point.x >= HEADER_WIDTH) goTo(frame);
    return aimAt(track);
  }
  if (keys.button !== 0)
    return {
      move: ({ x }) =>
        moveWindow(() => ({
          ...layout.window,
          start: layout.window.start - (x - point.x) / layout.frameWidth,
        })),
    };
  if (point.x < HEADER_WIDTH) return track ? { click: () => clickHeader(track, adding) } : null;

  const scrub = ({ x }: Point) =>
    goTo(
      layout.frameAt(clamp(x, HEADER_WIDTH, layout.xOf(layout.window.start + layout.window.frames) - 0.01)),
    );
  const click = () => {
    const { tab, tool, queue } = getState();
    const doubt =
      track &&
      doubtsOn(track, queue).find(({ frame }) => Math.abs(layout.xOf(frame + 0.5) - point.x) <= DOUBT_RADIUS);
    if (doubt && tab === "Review" && !adding && tool.kind === "select") return showCard(doubt);
    // Choosing a second track must not move the playhead from where the swap is meant.
    if (!track || !(adding || getState().tool.kind === "pick")) goTo(frame);
    if (track) clickTrack(track.key, adding);
  };
  if (keys.shiftKey) return { ...selectRange(layout, frame), click };
  if (track && grip) return { ...trim(layout, track, grip.span, grip.end, point), click };
  if (track && span) return { ...carry(layout, track, span, point, scrub), click };
  if (!track) scrub(point);
  return { move: scrub, click };
}

function clickHeader(track: Track, adding: boolean): void {
  if (!adding && getState().tool.kind !== "pick") reveal(track);
  clickTrack(track.key, adding);
}

function selectRange(layout: Layout, start: number): Gesture {
  const { range } = getState();
  return {
    move({ x }) {
      const frame = layout.frameAt(x);
      setState({ range: { first: Math.min(start, frame), last: Math.max(start, frame) } });
      goTo(frame);
    },
    cancel: () => setState({ range }),
  };
}

/** The stage follows the end, so that the user sees the frame at which they cut. */
function trim(layout: Layout, track: Track, span: Range, end: keyof Range, start: Point): Gesture {
  const index = track.spans.indexOf(span);
  const [low, high] =
    end === "first"
      ? [(track.spans[index - 1]?.last ?? 0) + 1, span.last]
      : [span.first, (track.spans[index + 1]?.first ?? getState().scene!.video.frames + 1) - 1];
  const frameFor = ({ x }: Point) =>
    clamp(span[end] + Math.round((x - start.x) / layout.frameWidth), low, high);
  const cancel = () => lanesLive.setState({ trim: null });
  return {
    move(point) {
      if (!getState().selection.includes(track.key)) select([track.key]);
      lanesLive.setState({ trim: { track: track.key, from: span, to: { ...span, [end]: frameFor(point) } } });
      goTo(frameFor(point));
    },
    complete(point) {
      if (frameFor(point) === span[end]) return cancel();
      void apply({ type: "moveEnd", track: track.key, end, from: span[end], to: frameFor(point) }).then(
        cancel,
      );
    },
    cancel,
  };
}

/** A drag that sets off along the lane scrubs. One that leaves it carries the span, or its part in the selected range. */
function carry(
  layout: Layout,
  track: Track,
  span: Range,
  start: Point,
  scrub: (point: Point) => void,
): Gesture {
  const { range: selected } = getState();
  const range = (selected && rangeAt(intersect([span], [selected]), layout.frameAt(start.x))) ?? span;
  const laneFor = ({ y }: Point) => clamp(layout.laneAt(y), 0, layout.lanes.length - 1);
  const cancel = () => lanesLive.setState({ carry: null });
  let mode: "scrub" | "carry" | undefined;
  return {
    move(point) {
      mode ??=
        Math.abs(point.y - start.y) > LANE_HEIGHT / 2
          ? "carry"
          : Math.abs(point.x - start.x) > LANE_HEIGHT
            ? "scrub"
            : undefined;
      if (mode === "scrub") scrub(point);
      if (mode === "carry") lanesLive.setState({ carry: { track: track.key, range, lane: laneFor(point) } });
    },
    complete(point) {
      cancel();
      const target = layout.lanes[layout.laneAt(point.y)];
      if (mode !== "carry" || !target || target === track || point.y < RULER_HEIGHT) return;
      const isFree = intersect(target.spans, [range]).length === 0;
      void apply({
        type: "setId",
        track: track.key,
        id: target.id,
        range,
        ifTaken: isFree ? "merge" : undefined,
      });
    },
    cancel,
  };
}
