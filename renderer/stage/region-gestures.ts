import type { Point } from "../../shared/box.ts";
import type { Gesture } from "../controls/surface.tsx";
import { apply } from "../state/editing.ts";
import { getState, setState, type State, type Tool } from "../state/store.ts";
import type { View } from "./camera.ts";
import { live } from "./live.ts";

const GRIP = 8;

const isOn = (view: View, corner: Point, point: Point) => {
  const { x, y } = view.toStage(corner);
  return Math.hypot(x - point.x, y - point.y) <= GRIP;
};

/** A click on the first corner, or twice on the last, closes the polygon. */
export function addRegionPoint(tool: Extract<Tool, { kind: "region" }>, view: View, point: Point): void {
  const { points, region: kind } = tool;
  const video = getState().scene?.video.key;
  const closes = [points[0], points.at(-1)].some((corner) => corner && isOn(view, corner, point));
  if (!closes) return setState({ tool: { ...tool, points: [...points, view.toVideo(point)] } });
  if (points.length < 3 || !video) return;
  setState({ tool: { kind: "select" } });
  void apply({ type: "saveRegion", video, kind, points });
}

export function dragRegionPoint({ scene, activeRegion }: State, view: View, start: Point): Gesture | null {
  const region = scene?.regions.find(({ key }) => key === activeRegion);
  const index = region?.points.findIndex((corner) => isOn(view, corner, start)) ?? -1;
  if (!region || index < 0) return null;
  const moved = (point: Point) => ({ ...region, points: region.points.with(index, view.toVideo(point)) });
  const cancel = () => live.setState({ region: null });
  return {
    move: (point) => live.setState({ region: moved(point) }),
    complete: (point) => void apply({ type: "saveRegion", ...moved(point) }).then(cancel),
    cancel,
  };
}
