import { area, centre, iou, sharedArea } from "../../shared/box.ts";
import type { Row } from "../../shared/formats/row.ts";
import { sizeOf } from "../../shared/linking/sighting.ts";
import { seeded } from "../../shared/metrics/testing/seeded.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Sequence } from "./sequences.ts";

const framesOf = ({ truth }: Sequence): Row[][] =>
  [...groupBy(truth.filter(({ ignore }) => !ignore), ({ frame }) => frame)] // prettier-ignore
    .sort(([a], [b]) => a - b)
    .map(([, rows]) => rows);

/** What a fair detector would see of the truth: it misses what is hidden, has lapses, and blurs neighbours together. */
export function simulateDetections(sequence: Sequence, seed: number): Row[] {
  const random = seeded(seed);
  const noise = () => 2 * (random() + random() + random() - 1.5);
  const { fps } = sequence.info;
  const lapsesUntil = new Map<number | null, number>();
  const looks = framesOf(sequence).filter((_, index) => index % Math.max(1, Math.round(fps / 10)) === 0);
  return looks.flatMap((rows) =>
    rows.flatMap((row) => {
      const nearer = rows.filter((other) => other.y + other.height > row.y + row.height);
      const hidden = Math.max(0, ...nearer.map((other) => sharedArea(row, other) / area(row)));
      if (random() < 0.015) lapsesUntil.set(row.id, row.frame + 5 * fps * random() ** 2);
      if (row.frame < (lapsesUntil.get(row.id) ?? 0) || hidden > 0.3 + 0.5 * random()) return [];
      const blur = 0.03 + 0.08 * hidden;
      const [x, y] = [row.x + blur * noise() * row.width, row.y + blur * noise() * row.height];
      const [width, height] = [row.width * Math.exp(blur * noise()), row.height * Math.exp(blur * noise())];
      return { ...row, id: null, x, y, width, height, score: 0.95 - 0.6 * hidden - 0.15 * random() };
    }),
  );
}

/** The truth with a careless annotator's slips: swaps between neighbours, and new IDs in mid-track. */
export function plantMistakes(sequence: Sequence, seed: number): Row[] {
  const random = seeded(seed);
  const { fps } = sequence.info;
  const byObject = () => new Map<number | null, number>();
  const [shown, changed, lostUntil] = [byObject(), byObject(), byObject()];
  let lastId = 0;
  const isDue = (row: Row) => row.frame - (changed.get(row.id) ?? row.frame) > fps;
  return framesOf(sequence).flatMap((rows) => {
    for (const row of rows) {
      const isLost = isDue(row) && random() < 0.02 / fps;
      if (isLost) lostUntil.set(row.id, row.frame + 3 * fps * random() ** 3);
      if (!isLost && shown.has(row.id)) continue;
      shown.set(row.id, ++lastId);
      changed.set(row.id, row.frame);
    }
    for (const a of rows)
      for (const b of rows) {
        if (a.id! >= b.id! || !isDue(a) || !isDue(b) || Math.abs(Math.log(sizeOf(a) / sizeOf(b))) > 0.4)
          continue;
        const apart = Math.hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y) / sizeOf(a);
        const chance = iou(a, b) > 0.3 ? 0.15 : apart < 2 ? 0.01 : 0;
        if (random() >= chance / fps) continue;
        const [first, second] = [shown.get(a.id)!, shown.get(b.id)!];
        shown.set(a.id, second).set(b.id, first);
        changed.set(a.id, a.frame).set(b.id, b.frame);
      }
    return rows
      .filter(({ id, frame }) => frame > (lostUntil.get(id) ?? 0))
      .map((row) => ({ ...row, id: shown.get(row.id)!, score: null }));
  });
}
