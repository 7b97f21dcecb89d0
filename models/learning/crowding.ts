import { area, centre, contains, sharedArea, type Box } from "../../shared/box.ts";
import type { LabelledBox } from "../../shared/learning/lesson.ts";
import { median } from "../../shared/linking/statistics.ts";
import type { Picture } from "../../shared/video.ts";
import { pick, type Random } from "../graph/seeded-random.ts";
import type { Example } from "./example.ts";
import { RECIPE } from "./recipe.ts";

/** A pixel that differs from a box's surroundings by this many levels is wholly the object's. */
const OPAQUE_DIFFERENCE = 45;
/** Below this, a difference is noise. */
const CLEAR_DIFFERENCE = 10;
const COLOURS = [0, 1, 2];

const wholePixels = ({ x, y, width, height }: Box): Box => ({
  x: Math.round(x),
  y: Math.round(y),
  width: Math.max(Math.round(width), 1),
  height: Math.max(Math.round(height), 1),
});

const fits = (box: Box, { width, height }: Picture) =>
  sharedArea(box, { x: 0, y: 0, width, height }) === area(box);

/** Copies what stands out from the colour along the box's sides, which is roughly the object. */
function paste(from: Picture, box: Box, to: Picture, place: Box): void {
  const at = ({ x, y }: Box, column: number, row: number) => 4 * ((y + row) * from.width + x + column);
  const sides = Array.from({ length: box.height }, (_, row) => [
    at(box, 0, row),
    at(box, box.width - 1, row),
  ]).flat();
  const ground = COLOURS.map((colour) => median(sides.map((pixel) => from.data[pixel + colour]!)));
  for (let row = 0; row < box.height; row++)
    for (let column = 0; column < box.width; column++) {
      const [source, target] = [at(box, column, row), at(place, column, row)];
      const difference = Math.max(
        ...COLOURS.map((colour) => Math.abs(from.data[source + colour]! - ground[colour]!)),
      );
      const share = (difference - CLEAR_DIFFERENCE) / (OPAQUE_DIFFERENCE - CLEAR_DIFFERENCE);
      const opacity = Math.min(Math.max(share, 0), 1);
      for (const colour of COLOURS)
        to.data[target + colour]! += opacity * (from.data[source + colour]! - to.data[target + colour]!);
    }
}

/** Lays copies of lone objects partly over others. A few frames show few meetings, and those are where tracks break. */
export function crowded(view: Example, random: Random): Example {
  const picture = { ...view.picture, data: view.picture.data.slice() };
  const lone = view.objects.filter(
    (box) =>
      fits(wholePixels(box), picture) &&
      view.objects.every((other) => other === box || !sharedArea(box, other)),
  );
  const added: LabelledBox[] = [];
  for (const host of lone) {
    if (random() >= RECIPE.crowding) continue;
    // One of a like size, as a neighbour at the same distance from the camera would be.
    const unlikeness = (box: Box) => Math.abs(Math.log(area(box) / area(host)));
    const [guest] = [pick(lone, random), pick(lone, random)].sort((a, b) => unlikeness(a) - unlikeness(b));
    const own = wholePixels(guest!);
    const [angle, distance] = [2 * Math.PI * random(), 0.35 + 0.6 * random()];
    const place = wholePixels({
      ...own,
      x: centre(host).x + (distance * Math.cos(angle) * (host.width + own.width) - own.width) / 2,
      y:
        centre(host).y +
        (distance * Math.sin(angle) * Math.min(host.width + own.width, host.height + own.height) -
          own.height) /
          2,
    });
    const hides = [...view.objects, ...added].some((box) => box !== host && contains(place, centre(box)));
    if (hides || !fits(place, picture)) continue;
    paste(view.picture, own, picture, place);
    added.push({ ...guest!, x: guest!.x + place.x - own.x, y: guest!.y + place.y - own.y });
  }
  return { ...view, picture, objects: [...view.objects, ...added] };
}
