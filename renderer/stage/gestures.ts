import { rounded, type Box, type Point } from "../../shared/box.ts";
import type { PlacedBox } from "../../shared/project/frame-boxes.ts";
import type { Key } from "../../shared/project/records.ts";
import { isAdding, RIGHT_BUTTON, type Gesture, type Modifiers } from "../controls/surface.tsx";
import { apply } from "../state/editing.ts";
import { outline, retrackIfWanted } from "../state/following.ts";
import { showError } from "../state/notices.ts";
import { aimAt, clickTrack, select } from "../state/selection.ts";
import type { Shown } from "../state/shown.ts";
import { getState, setState, type State, type Tool } from "../state/store.ts";
import { aim, viewOf, type View } from "./camera.ts";
import { boxBetween, boxesUnder, cursorOf, dragBox, grow, handleAt, type Handle } from "./handles.ts";
import { live } from "./live.ts";
import { addRegionPoint, dragRegionPoint } from "./region-gestures.ts";

/** The one selected track's box, or its ghost, where it can be changed. */
export function editableBox({ selection, tool }: State, shown: Shown): PlacedBox | undefined {
  if (selection.length !== 1 || tool.kind !== "select") return undefined;
  const placed = shown.boxes.find(({ track }) => track.key === selection[0]) ?? shown.ghost;
  return placed && !placed.track.locked ? placed : undefined;
}

function targetAt(state: State, shown: Shown, view: View, point: Point) {
  const editable = editableBox(state, shown);
  const under = boxesUnder(
    editable && editable === shown.ghost ? [...shown.boxes, editable] : shown.boxes,
    view,
    point,
  );
  return { editable, under, handle: editable ? handleAt(view.boxToStage(editable.box), point) : null };
}

export function hoverStage(point: Point | null): string {
  const state = getState();
  if (!point || !state.scene || !state.shown) {
    live.setState({ pointer: null, hovered: null });
    return "";
  }
  const view = viewOf(state, state.scene.video);
  if (state.tool.kind === "draw" || state.tool.kind === "region") {
    live.setState({ pointer: view.toVideo(point), hovered: null });
    return "crosshair";
  }
  const { under, handle, editable } = targetAt(state, state.shown, view, point);
  const hovered = handle ? null : (under[0]?.track.key ?? null);
  if (hovered !== live.getState().hovered) live.setState({ hovered });
  return handle
    ? cursorOf(handle)
    : editable && under.includes(editable)
      ? "move"
      : under.length > 0
        ? "pointer"
        : "";
}

export function pressStage(point: Point, keys: Modifiers): Gesture | null {
  const state = getState();
  const { scene, shown, tool } = state;
  if (!scene || !shown) return null;
  const view = viewOf(state, scene.video);
  if (keys.button === RIGHT_BUTTON) return aimAt(boxesUnder(shown.boxes, view, point)[0]?.track);
  if (keys.button !== 0) return pan(view, point);
  if (tool.kind === "region") return { ...pan(view, point), click: () => addRegionPoint(tool, view, point) };
  if (tool.kind === "draw") return drawBox(shown, view, point, tool);

  const regionGesture = dragRegionPoint(state, view, point);
  if (regionGesture) return regionGesture;
  const { editable, under, handle } = targetAt(state, shown, view, point);
  if (tool.kind === "pick" || isAdding(keys)) {
    const other = under.find(({ track }) => !state.selection.includes(track.key)) ?? under[0];
    return { ...pan(view, point), click: () => other && clickTrack(other.track.key, true) };
  }

  // The selected box keeps the drag, and a click passes the selection on to the next box beneath.
  const current =
    state.selection.length === 1 ? under.findIndex(({ track }) => track.key === state.selection[0]) : -1;
  const next = under[(current + 1) % under.length];
  const click = () => select(next ? [next.track.key] : handle ? state.selection : []);
  const dragged = handle ? editable : (under[current] ?? next);
  return {
    ...(dragged && !dragged.track.locked ? moveBox(shown, view, point, dragged, handle) : pan(view, point)),
    click,
  };
}

function pan(view: View, start: Point): Gesture {
  const { camera } = getState();
  return {
    move: ({ x, y }) =>
      aim(camera.zoom, {
        x: view.middle.x - (x - start.x) / view.scale.x,
        y: view.middle.y - (y - start.y) / view.scale.y,
      }),
    cancel: () => setState({ camera }),
  };
}

/** A gesture works on the frame that the user sees, so playing stops there. */
const holdFrame = ({ frame }: Shown) => setState({ playing: false, frame });

function moveBox(
  shown: Shown,
  view: View,
  start: Point,
  { track, box }: PlacedBox,
  handle: Handle | null,
): Gesture {
  const boxFor = ({ x, y }: Point) =>
    rounded(dragBox(box, handle, { x: (x - start.x) / view.scale.x, y: (y - start.y) / view.scale.y }));
  return {
    move(point) {
      if (getState().selection.join() !== `${track.key}`) select([track.key]);
      if (getState().playing || getState().frame !== shown.frame) holdFrame(shown);
      live.setState({ box: { track: track.key, box: boxFor(point) } });
    },
    complete: (point, keys) => settle(correct(track.key, shown.frame, boxFor(point), keys.altKey)),
    cancel: () => live.setState({ box: null }),
  };
}

async function correct(track: Key, frame: number, box: Box, thisFrameOnly = false): Promise<void> {
  if ((await apply({ type: "setBox", track, frame, box, thisFrameOnly })) && !thisFrameOnly)
    retrackIfWanted(track, frame).catch(showError);
}

/** The box stays where it was dropped until the saved one replaces it. */
function settle(saved: Promise<unknown>): void {
  const dropped = live.getState().box;
  void saved.catch(showError).then(() => live.getState().box === dropped && live.setState({ box: null }));
}

/** By one drag, or by two clicks. With `snaps`, a model makes the box from one click or a loose drag. */
function drawBox(
  shown: Shown,
  view: View,
  point: Point,
  { track, snaps }: Extract<Tool, { kind: "draw" }>,
): Gesture {
  holdFrame(shown);
  const { video, frame } = shown;
  const firstClick = live.getState().corner;
  const corner = firstClick ?? view.toVideo(point);
  async function save(hint: Box | Point) {
    const box = "width" in hint && !snaps ? hint : await outline(video, frame, hint);
    if (box)
      await (track
        ? correct(track, frame, box)
        : apply({ type: "draw", video, frame, box, label: getState().activeLabel }));
  }
  const finish = (end: Point, isPoint = false) => {
    const box = rounded(boxBetween(corner, view.toVideo(end)));
    setState({ tool: { kind: "select" } });
    live.setState({
      box: { track: isPoint ? null : (track ?? null), box: isPoint ? grow(box, 3 / view.scale.y) : box },
    });
    settle(save(isPoint ? corner : box));
  };
  const first = view.toStage(corner);
  return {
    move: (to) => live.setState({ corner, pointer: view.toVideo(to) }),
    click() {
      // A double click is not a box.
      if (snaps || (firstClick && Math.hypot(point.x - first.x, point.y - first.y) > 3)) finish(point, snaps);
      else live.setState({ corner });
    },
    complete: (end) => finish(end),
    cancel: () => setState({ tool: { kind: "select" } }),
  };
}
