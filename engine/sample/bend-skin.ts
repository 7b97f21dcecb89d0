import { SKIN_SCALE } from "./koi-skin.ts";
import type { Canvas } from "./paint.ts";
import type { Pose } from "./school.ts";

/** One row's stretch of the picture that a skin may cover. */
interface Stretch {
  y: number;
  left: number;
  right: number;
  /** Where the picture's pixel at x = 0 lies on the skin, before it is bent. */
  u: number;
  v: number;
}

/** Where a skin lies in the picture. A pixel (x, y) shows (u + x·du, v + x·dv − bends[u]) of the skin. */
export function bendSkin({ width: columns, height: rows }: Canvas, pose: Pose) {
  const [du, dv] = [-Math.cos(pose.heading) * SKIN_SCALE, -Math.sin(pose.heading) * SKIN_SCALE];
  const bends = new Float32Array(columns).map(
    (_, u) => pose.bend((u - columns / 2) / SKIN_SCALE) * SKIN_SCALE,
  );
  const [lowest, highest] = [Math.min(...bends), rows + Math.max(...bends)];
  const stretches: Stretch[] = [];
  const reach = Math.ceil(columns / SKIN_SCALE);
  for (let y = Math.round(pose.y) - reach; y < pose.y + reach; y++) {
    const u = columns / 2 - pose.x * du + (y - pose.y) * dv;
    const v = rows / 2 - pose.x * dv - (y - pose.y) * du;
    const [nose, tail] = [-u / du, (columns - 2 - u) / du];
    const [oneSide, otherSide] = [(lowest - v) / dv, (highest - v) / dv];
    const left = Math.ceil(Math.max(Math.min(nose, tail), Math.min(oneSide, otherSide)));
    const right = Math.min(Math.max(nose, tail), Math.max(oneSide, otherSide));
    if (left < right) stretches.push({ y, left, right: Math.floor(right), u, v });
  }
  return { du, dv, bends, stretches };
}
