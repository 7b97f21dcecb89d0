import { centre, type Box, type Point, type Size } from "../../shared/box.ts";
import { layoutScale } from "../controls/theme.ts";
import { clamp } from "../state/playhead.ts";
import { getState, setState, START_PLACE, watch, type State } from "../state/store.ts";

const MARGIN = 10;
const ZOOMS = { least: 0.4, most: 60 };

type Picture = Size & { pixelAspect: number };
type Viewing = Pick<State, "stageSize" | "camera">;

/** Stage units per stored pixel. They differ across and down only for non-square pixels. */
export function stageScale({ stageSize, camera }: Viewing, { width, height, pixelAspect }: Picture): Point {
  const fit = Math.min(
    (stageSize.width - 2 * MARGIN) / (width * pixelAspect),
    (stageSize.height - 2 * MARGIN) / height,
  );
  // An even number of screen pixels high, as the decoder's pictures are.
  const pair = 2 / (layoutScale() * devicePixelRatio);
  const y = (Math.max(Math.floor((fit * height) / pair), 1) * pair * camera.zoom) / height;
  return { x: y * pixelAspect, y };
}

/** Converts between the video's pixels and the stage. */
export function viewOf(state: Viewing, video: Picture) {
  const scale = stageScale(state, video);
  const middle = state.camera.centre ?? { x: video.width / 2, y: video.height / 2 };
  const origin = {
    x: state.stageSize.width / 2 - middle.x * scale.x,
    y: state.stageSize.height / 2 - middle.y * scale.y,
  };
  const toStage = ({ x, y }: Point): Point => ({ x: origin.x + x * scale.x, y: origin.y + y * scale.y });
  return {
    scale,
    middle,
    toStage,
    boxToStage: (box: Box): Box => ({
      ...toStage(box),
      width: box.width * scale.x,
      height: box.height * scale.y,
    }),
    toVideo: ({ x, y }: Point): Point => ({ x: (x - origin.x) / scale.x, y: (y - origin.y) / scale.y }),
  };
}

export type View = ReturnType<typeof viewOf>;

/** The centre stays on the picture, so that it cannot be lost. */
export function aim(zoom: number, { x, y }: Point): void {
  const video = getState().scene?.video;
  if (video)
    setState({ camera: { zoom, centre: { x: clamp(x, 0, video.width), y: clamp(y, 0, video.height) } } });
}

/** What is under the stage point stays there; without one, the middle does. */
export function zoomStage(factor: number, about?: Point): void {
  const state = getState();
  if (!state.scene) return;
  const view = viewOf(state, state.scene.video);
  const fixed = about ? view.toVideo(about) : view.middle;
  const zoom = clamp(state.camera.zoom * factor, ZOOMS.least, ZOOMS.most);
  const share = state.camera.zoom / zoom;
  aim(zoom, {
    x: fixed.x + (view.middle.x - fixed.x) * share,
    y: fixed.y + (view.middle.y - fixed.y) * share,
  });
}

const selectionBounds = ({ shown, selection }: State): Box | null =>
  boundsOf(shown?.boxes.filter(({ track }) => selection.includes(track.key)).map(({ box }) => box) ?? []);

function boundsOf(boxes: readonly Box[]): Box | null {
  if (boxes.length === 0) return null;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [right, bottom] = [
    Math.max(...boxes.map((box) => box.x + box.width)),
    Math.max(...boxes.map((box) => box.y + box.height)),
  ];
  return { x, y, width: right - x, height: bottom - y };
}

/** The zoom at which an area would just fill the stage. */
function zoomThatFills(state: State, video: Picture, bounds: Box): number {
  const { width, height } = viewOf(state, video).boxToStage(bounds);
  return state.camera.zoom * Math.min(state.stageSize.width / width, state.stageSize.height / height);
}

export function zoomToBoxes(): void {
  const state = getState();
  const bounds = selectionBounds(state);
  if (!state.scene || !bounds || state.camera.zoom > 1) return setState({ camera: START_PLACE.camera });
  aim(clamp(zoomThatFills(state, state.scene.video, bounds) * 0.6, 1.5, 12), centre(bounds));
}

/** Shows these boxes with room around them. Where that would be little closer, it shows the whole picture. */
export function zoomToArea(boxes: readonly Box[]): void {
  const state = getState();
  const bounds = boundsOf(boxes);
  const zoom = state.scene && bounds ? zoomThatFills(state, state.scene.video, bounds) * 0.35 : 1;
  if (!state.scene || !bounds || zoom < 1.5) return setState({ camera: START_PLACE.camera });
  const { video } = state.scene;
  const camera = { zoom: Math.min(zoom, 3), centre: null };
  const scale = stageScale({ ...state, camera }, video);
  // No part of the stage is spent on what lies beyond the picture's edge.
  const within = (at: number, seen: number, whole: number) =>
    seen >= whole ? whole / 2 : clamp(at, seen / 2, whole - seen / 2);
  const { x, y } = centre(bounds);
  aim(camera.zoom, {
    x: within(x, state.stageSize.width / scale.x, video.width),
    y: within(y, state.stageSize.height / scale.y, video.height),
  });
}

export function keepSelectionInView(): void {
  watch(["shown", "settings"], (state, previous) => {
    // Not on an edit or a click, which would pull the box from under the pointer.
    if (state.shown?.frame === previous.shown?.frame && state.settings === previous.settings) return;
    const bounds = state.settings.followSelection && state.camera.zoom > 1 && selectionBounds(state);
    if (bounds) aim(state.camera.zoom, centre(bounds));
  });
}
