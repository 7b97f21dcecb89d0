import { expect, test } from "vitest";
import type { Box } from "../../shared/box.ts";
import { boxLogits, shapeIn } from "./mask-parts.ts";

const SIDE = 56;
const BODY = { x: 41, y: 62.5, width: 50, height: 31 };

function maskOf(...boxes: Box[]): Float32Array {
  const masks = boxes.map((box) => boxLogits(box, SIDE));
  return masks[0]!.map((_, cell) => Math.max(...masks.map((mask) => mask[cell]!)));
}

test("finds edges between the mask's cells, and at its border", () => {
  expect(shapeIn(maskOf(BODY))!.box).toEqual(BODY);
  expect(shapeIn(maskOf({ x: -9, y: 200, width: 30, height: 99 }))!.box).toEqual({
    x: 0,
    y: 200,
    width: 21,
    height: 24,
  });
  expect(shapeIn(new Float32Array(SIDE * SIDE).fill(-1))).toBeNull();
});

test("keeps a piece nearby, and erases a speck and a look-alike far off", () => {
  const tail = { ...BODY, x: 101, width: 12 };
  const speck = { x: 20, y: 70, width: 8, height: 8 };
  const { box, logits } = shapeIn(maskOf(BODY, tail, speck, { x: 160, y: 160, width: 40, height: 30 }), {
    largest: 3000,
  })!;
  expect(box).toEqual({ ...BODY, width: 72 });
  expect(logits.map((logit) => Number(logit > 0))).toEqual(
    maskOf(BODY, tail).map((logit) => Number(logit > 0)),
  );
});
