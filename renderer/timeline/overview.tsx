import type { Point } from "../../shared/box.ts";
import { Surface, type Drawing } from "../controls/surface.tsx";
import { INK } from "../controls/theme.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import { getState, useApp, watch } from "../state/store.ts";
import { moveWindow, windowOf, zoomWindow } from "./window.ts";

const COLUMN_WIDTH = 2;

let counted: { scene: Scene; counts: Float32Array } | undefined;

/** How many objects are in the picture at the middle of each column. */
function crowding(scene: Scene, columns: number): Float32Array {
  if (counted?.scene === scene && counted.counts.length === columns + 1) return counted.counts;
  const counts = new Float32Array(columns + 1);
  const columnOf = (frame: number) =>
    Math.min(columns, Math.round(((frame - 1) / scene.video.frames) * columns));
  for (const { spans } of scene.tracks)
    for (const { first, last } of spans) {
      counts[columnOf(first)]!++;
      counts[columnOf(last + 1)]!--;
    }
  for (let column = 1; column <= columns; column++) counts[column]! += counts[column - 1]!;
  counted = { scene, counts };
  return counts;
}

const drawing: Drawing = {
  paint(pen, { width, height }) {
    const state = getState();
    const { scene } = state;
    if (!scene) return;
    const scale = width / scene.video.frames;
    const counts = crowding(scene, Math.floor(width / COLUMN_WIDTH));
    const most = Math.max(4, ...counts);
    pen.fillStyle = "#465063";
    counts.forEach((count, column) =>
      pen.fillRect(column * COLUMN_WIDTH, height, COLUMN_WIDTH, -Math.round((count / most) * (height - 5))),
    );
    pen.fillStyle = INK.good;
    for (const { first, last } of scene.marks.checked)
      pen.fillRect((first - 1) * scale, height - 3, Math.max(1, (last - first + 1) * scale), 3);
    pen.fillStyle = INK.warn;
    for (const { frame } of [...scene.notes, ...scene.doubts])
      pen.fillRect((frame - 0.5) * scale - 1, 0, 2, 7);
    const { start, frames } = windowOf(state, scene.video);
    if (frames === scene.video.frames) return;
    const lens = [(start - 1) * scale + 0.5, 0.5, Math.max(3, frames * scale - 1), height - 1] as const;
    pen.fillStyle = "rgb(91 157 255 / 0.18)";
    pen.strokeStyle = INK.accent;
    pen.lineWidth = 1;
    pen.fillRect(...lens);
    pen.strokeRect(...lens);
  },
  subscribe: (repaint) => [watch(["scene", "window"], repaint)],
  press(point, _keys, { width }) {
    const move = ({ x }: Point) =>
      moveWindow(({ frames }, video) => {
        const frame = 1 + Math.floor((x / width) * video.frames);
        goTo(frame);
        return { start: frame - frames / 2, frames };
      });
    move(point);
    return { move };
  },
  wheel: (_point, { deltaY }) => zoomWindow(Math.exp(-deltaY * 0.003), getState().frame),
};

/** The whole video: how crowded it is, what is checked, and which part the lanes show. */
export function Overview() {
  const share = useApp(({ frame, scene }) => (frame - 0.5) / (scene?.video.frames ?? 1));
  return (
    <div className="overview">
      <Surface drawing={drawing} name="overview" label="Overview of the whole video" />
      <div className="overview-playhead" style={{ transform: `translateX(${share * 100}%)` }} />
    </div>
  );
}
