import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { iou, mix } from "../../shared/box.ts";
import type { Row } from "../../shared/formats/row.ts";
import { match } from "../../shared/linking/match.ts";
import { evaluate } from "../../shared/metrics/evaluate.ts";
import { MATCH_IOU } from "../../shared/metrics/match.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Sequence } from "./sequences.ts";

/** Interpolates each track over its gaps of up to a second. */
export function filled(rows: Row[], fps: number): Row[] {
  return [...groupBy(rows, ({ id }) => id).values()].flatMap((track) =>
    track
      .sort((a, b) => a.frame - b.frame)
      .flatMap((row, index) => {
        const next = track[index + 1];
        const frames = next && next.frame - row.frame - 1 <= fps ? next.frame - row.frame : 1;
        return Array.from({ length: frames }, (_, at) => ({
          ...row,
          ...mix(row, next ?? row, at / frames),
          frame: row.frame + at,
        }));
      }),
  );
}

/** IDF1 95, or 2 points below that of the detections with their true identities, filled. */
export async function goalOf({ detections, truth, info, benchmark }: Sequence): Promise<number> {
  const objects = groupBy(
    truth.filter(({ ignore }) => !ignore),
    ({ frame }) => frame,
  );
  const { rows } = await readMotFile(detections!, { expect: "detections" });
  const identified = [...groupBy(rows, ({ frame }) => frame)].flatMap(([frame, found]) => {
    const offers = found.flatMap((left) =>
      (objects.get(frame) ?? []).map((right) => ({ left, right, gain: iou(left, right) })),
    );
    return match(offers.filter(({ gain }) => gain >= MATCH_IOU)).map(({ left, right }) => ({
      ...left,
      id: right.id,
    }));
  });
  return Math.min(evaluate(truth, filled(identified, info.fps), benchmark).IDF1 - 0.02, 0.95);
}
