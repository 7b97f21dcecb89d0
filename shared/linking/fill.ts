import { mix, type Box } from "../box.ts";
import type { LinkedBox } from "../detection.ts";
import { blend, filter, predictAxis, unitOf, type MotionModel } from "./kalman.ts";
import type { Sighting } from "./sighting.ts";

/** A smooth box for every frame from the track's first sighting to its last. */
export function fill(track: Sighting[], model: MotionModel): LinkedBox[] {
  const pasts = filter(track, model);
  const futures = filter(track.toReversed(), model).reverse();
  const smooth = pasts.map((past, index): Box => {
    const future = futures[index + 1];
    const [x, y, w, h] = past.axes.map((axis, i) => {
      if (!future) return axis.position;
      const unit = unitOf(i, past.size);
      const seconds = future.at.look.seconds - past.at.look.seconds;
      return blend(axis, predictAxis(future.axes[i]!, seconds, unit, model[i]!), unit);
    });
    const [width, height] = [Math.exp(w!), Math.exp(h!)];
    return { x: x! - width / 2, y: y! - height / 2, width, height };
  });
  const boxes: LinkedBox[] = [];
  track.forEach(({ look, detection, next }, index) => {
    const span = next ? next.look.frame - look.frame : 1;
    const missed = next !== null && next.look.index > look.index + 1;
    for (let step = 0; step < span; step++) {
      const box = mix(smooth[index]!, smooth[index + 1] ?? smooth[index]!, step / span);
      boxes.push({ ...box, frame: look.frame + step, score: detection.score, bridged: missed && step > 0 });
    }
  });
  return boxes;
}
