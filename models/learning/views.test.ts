import { expect, test } from "vitest";
import { centre, contains, type Box } from "../../shared/box.ts";
import { seededRandom } from "../graph/seeded-random.ts";
import { cellTargets } from "./cell-targets.ts";
import type { Example } from "./example.ts";
import { STRIDE } from "./layout.ts";
import { objectsTurn, viewMaker } from "./views.ts";

const labelled = (box: Box, identity = 0) => ({ ...box, label: 0, identity });
const OBJECTS = [
  { x: 40, y: 50, width: 50, height: 20 },
  { x: 200, y: 120, width: 20, height: 50 },
].map(labelled);
const UNKNOWN = { x: 100, y: 40, width: 40, height: 60 };

/** Objects are red, and what is not known is green. */
function example(): Example {
  const [width, height] = [320, 240];
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const point = { x: (pixel % width) + 0.5, y: Math.floor(pixel / width) + 0.5 };
    data.set(
      [200 * +OBJECTS.some((box) => contains(box, point)), 200 * +contains(UNKNOWN, point)],
      4 * pixel,
    );
  }
  return {
    picture: { width, height, data },
    objects: OBJECTS,
    isKnown: (point) => !contains(UNKNOWN, point),
  };
}

const colourAt = ({ picture }: Example, x: number, y: number, colour: number) =>
  picture.data[4 * (Math.floor(y) * picture.width + Math.floor(x)) + colour]!;

test.each(["whole", "mosaic"] as const)(
  "in a %s view, boxes stay on their objects and the unknown is no background",
  (kind) => {
    const maker = viewMaker(OBJECTS, seededRandom(3));
    const view = kind === "whole" ? maker.whole(example()) : maker.mosaic([example()]);
    expect(view.objects.length).toBeGreaterThanOrEqual(kind === "whole" ? 2 : 25);
    for (const { x, y, width, height } of view.objects)
      for (const share of [0.1, 0.9])
        expect(colourAt(view, x + share * width, y + share * height, 0)).toBeGreaterThan(120);

    const { background, columns, centres } = cellTargets(view);
    expect(centres).toHaveLength(view.objects.length);
    // The lesser of the two pixels that meet at a cell's middle, since a border may run between them.
    const greens = background.map((cell) => {
      const [x, y] = [STRIDE * ((cell % columns) + 0.5), STRIDE * (Math.floor(cell / columns) + 0.5)];
      return Math.min(colourAt(view, x - 1, y - 1, 1), colourAt(view, x, y, 1));
    });
    expect(greens.filter((green) => green > 150)).toEqual([]);
    expect(view.picture.data.some((level, at) => at % 4 === 1 && level > 150)).toBe(true);
  },
);

test("a centre outside the picture is held at its edge", () => {
  const object = labelled({ x: -30, y: 100, width: 40, height: 20 });
  const { centres, near } = cellTargets({ ...example(), objects: [object] });
  expect(centres).toEqual([13 * 40]);
  expect(near.get(centres[0]!)!.middle).toEqual({ x: 0, y: centre(object).y / STRIDE });
});

test("objects are turned only if they lie every way", () => {
  expect(objectsTurn(OBJECTS)).toBe(true);
  expect(objectsTurn([OBJECTS[1]!, { ...OBJECTS[1]!, width: 35 }])).toBe(false);
  expect(objectsTurn([OBJECTS[0]!, { ...OBJECTS[1]!, label: 1 }])).toBe(false);
});
