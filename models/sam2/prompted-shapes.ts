import type { Box } from "../../shared/box.ts";
import { cornersOf, type Prompt } from "./mask-decoder.ts";
import { shapeIn, type Shape } from "./mask-parts.ts";
import type { Encoded, Segmenter } from "./sam2.ts";

export interface PromptedShape extends Shape {
  pointer: Float32Array;
  /** 0 to 1.5. Grows with the predicted IoU, and more with the crispness of the mask. */
  quality: number;
}

/** The share of a mask that stays when its threshold moves from −1 to 1. One that spills over the background has little. */
function crispness(logits: Float32Array): number {
  const above = (level: number) => logits.reduce((count, logit) => count + Number(logit > level), 0);
  return above(1) / above(-1);
}

export async function shapesFor(sam: Segmenter, encoded: Encoded, prompt: Prompt): Promise<PromptedShape[]> {
  return (await sam.segment(encoded, prompt)).masks.flatMap(({ logits, overlap, pointer }) => {
    const shape = shapeIn(logits);
    return shape ? [{ ...shape, pointer, quality: 0.5 * overlap + crispness(logits) }] : [];
  });
}

/** The model takes a box to be tight, and fills a loose one with background. So it is also asked with each edge moved in. */
export async function shapesInBox(
  sam: Segmenter,
  encoded: Encoded,
  { x, y, width, height }: Box,
  insets: number[],
) {
  const shapes: PromptedShape[] = [];
  for (const inset of insets) {
    const kept = 1 - 2 * inset;
    const box = { x: x + inset * width, y: y + inset * height, width: kept * width, height: kept * height };
    shapes.push(...(await shapesFor(sam, encoded, cornersOf(box))));
  }
  return shapes;
}

export function bestBy<T>(all: readonly T[], rate: (item: T) => number): T | undefined {
  const rates = all.map(rate);
  return all[rates.indexOf(Math.max(...rates))];
}
