import type { Box } from "../../box.ts";
import { sizeOf } from "../../linking/sighting.ts";

const FIELDS = 3;

/** Half the side of a square around a box's centre that holds the box, and all centres within its size. */
const reachOf = (box: Box) => Math.max(box.width / 2, box.height / 2, sizeOf(box));

/** Finds the items whose boxes may touch a box or lie within a size of it. Packed, since a crowd asks very often. */
export function neighboursAmong<Item extends { box: Box }>(items: readonly Item[]): (box: Box) => Item[] {
  const packed = new Float64Array(FIELDS * items.length);
  items.forEach(({ box }, at) =>
    packed.set([box.x + box.width / 2, box.y + box.height / 2, reachOf(box)], FIELDS * at),
  );
  return (box) => {
    const [x, y, own] = [box.x + box.width / 2, box.y + box.height / 2, reachOf(box)];
    const near: Item[] = [];
    for (let at = 0; at < packed.length; at += FIELDS) {
      const reach = own + packed[at + 2]!;
      if (Math.abs(packed[at]! - x) < reach && Math.abs(packed[at + 1]! - y) < reach)
        near.push(items[at / FIELDS]!);
    }
    return near;
  };
}
