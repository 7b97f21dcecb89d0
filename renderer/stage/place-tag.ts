import { sharedArea, type Box, type Size } from "../../shared/box.ts";

/** The first spot around a box's corners that is on the stage and covers no other tag; else the usual one. */
export function placeTag(tag: Size, box: Box, stage: Size, taken: readonly Box[]): Box {
  const columns = [box.x - 1, box.x + box.width + 1 - tag.width];
  const rows = [box.y - tag.height, box.y, box.y + box.height, box.y + box.height - tag.height];
  const spots = rows.flatMap((y) =>
    columns.map((x) => ({
      x: Math.round(Math.max(0, Math.min(x, stage.width - tag.width))),
      y: Math.round(Math.max(0, Math.min(y, stage.height - tag.height))),
      width: tag.width,
      height: tag.height,
    })),
  );
  return spots.find((spot) => taken.every((other) => sharedArea(spot, other) === 0)) ?? spots[0]!;
}
