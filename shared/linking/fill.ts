import { mix, type Box } from "../box.ts";
import type { LinkedBox } from "../detection.ts";
import type { Range } from "../range.ts";
import { filter, unitOf, type Estimate, type Habits } from "./estimate.ts";
import { blend, predictAxis } from "./kalman.ts";
import { placeOf, type Look, type Sighting } from "./sighting.ts";

/** A smooth box for every frame of `span`, which may reach a little past the track's sightings. */
export function fill(track: Sighting[], span: Range, looks: Look[], habits: Habits): LinkedBox[] {
  const pasts = filter(track, habits);
  const futures = filter(track.toReversed(), habits).reverse();
  const [first, last] = [track[0]!.look, track.at(-1)!.look];

  let seen = -1;
  const keys = looks
    .slice(Math.max(first.index - 1, 0), last.index + 2)
    .filter(({ scene }) => scene === first.scene)
    .map((look) => {
      if (track[seen + 1]?.look === look) seen++;
      const { at } = pasts[seen] ?? futures[0]!;
      // Smoothing would smear a dart over its neighbours.
      const place =
        habits.darts && at.look === look
          ? placeOf(at)
          : placeAt(look, pasts[seen], futures[seen + 1], habits);
      const bridged = at.look !== look && seen >= 0 && seen < track.length - 1;
      return { frame: look.frame, box: boxAt(place, look), score: at.detection.score, bridged };
    });

  const boxes: LinkedBox[] = [];
  for (let frame = span.first, index = 0; frame <= span.last; frame++) {
    while (index + 2 < keys.length && keys[index + 1]!.frame <= frame) index++;
    const [before, after = before] = [keys[index]!, keys[index + 1]];
    const share = Math.min(Math.max((frame - before.frame) / (after.frame - before.frame || 1), 0), 1);
    const { x, y, width, height } = mix(before.box, after.box, share);
    const { score, bridged } = share > 0.5 ? after : before;
    boxes.push({ frame, x, y, width, height, score, bridged });
  }
  return boxes;
}

function placeAt(
  look: Look,
  past: Estimate | undefined,
  future: Estimate | undefined,
  habits: Habits,
): number[] {
  const { size } = (past ?? future)!;
  return habits.motion.map((model, i) => {
    const unit = unitOf(i, size);
    const forward = past && predictAxis(past.axes[i]!, look.seconds - past.at.look.seconds, unit, model);
    const back = future && predictAxis(future.axes[i]!, future.at.look.seconds - look.seconds, unit, model);
    return forward && back ? blend(forward, back, unit) : (forward ?? back)!.position;
  });
}

function boxAt(place: number[], { camera }: Look): Box {
  const [width, height] = [Math.exp(place[2]!), Math.exp(place[3]!)];
  return { x: place[0]! + camera.x - width / 2, y: place[1]! + camera.y - height / 2, width, height };
}
