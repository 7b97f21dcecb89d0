import type { Point } from "../../shared/box.ts";
import { crowding } from "../../shared/quality/tally.ts";
import { Surface, type Drawing } from "../controls/surface.tsx";
import { INK } from "../controls/theme.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import { getState, useApp, watch } from "../state/store.ts";
import { moveWindow, windowOf, zoomWindow } from "./window.ts";

const COLUMN_WIDTH = 2;

let counted: { scene: Scene; counts: Float32Array } | undefined;

function crowdingOf(scene: Scene, columns: number): Float32Array {
  if (counted?.scene !== scene || counted.counts.length !== columns)
    counted = { scene, counts: crowding(scene.tracks, scene.video.frames, columns) };
  return counted.counts;
}

const drawing: Drawing = {
  paint(pen, { width, height }) {
    const state = getState();
    const { scene } = state;
    if (!scene) return;
    const scale = width / scene.video.frames;
    const counts = crowdingOf(scene, Math.floor(width / COLUMN_WIDTH));
    const most = Math.max(4, ...counts);
    pen.fillStyle = "#465063";
    counts.forEach((count, column) =>
      pen.fillRect(column * COLUMN_WIDTH, height, COLUMN_WIDTH, -Math.round((count / most) * (height - 5))),
    );
    pen.fillStyle = INK.good;
    for (const { first, last } of scene.marks.checked)
      pen.fillRect((first - 1) * scale, height - 3, Math.max(1, (last - first + 1) * scale), 3);
    pen.fillStyle = INK.warn;
    for (const { frame } of [...scene.notes, ...(state.queue?.doubts ?? [])])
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
  subscribe: (repaint) => [watch(["scene", "window", "queue"], repaint)],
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
