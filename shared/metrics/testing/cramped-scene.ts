import type { Row } from "../../formats/row.ts";
import { row } from "../../formats/testing/rows.ts";
import { seeded } from "./seeded.ts";

export const SCENE_FRAMES = 30;

/** Few places and sizes, so that boxes tie, IoUs fall exactly on thresholds, and some frames are empty. */
export function crampedScene(seed: number): { truth: Row[]; tracks: Row[] } {
  const random = seeded(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <Item>(items: Item[]) => items[below(items.length)]!;
  const step = pick([10, 10, 0.1, 3.3, 1]);
  const places = pick([1, 2, 4, 12]);
  const jitter = pick([0, 0, 1]);
  const amount = (steps: number) => (steps + jitter * random()) * step;

  function side(fields: () => Partial<Row>): Row[] {
    const [ids, presence] = [below(10), pick([0.2, 0.7, 1])];
    const rows: [number, Row][] = [];
    for (let frame = 1; frame <= SCENE_FRAMES; frame++) {
      for (let id = 0; id < ids; id++) {
        const box = { x: amount(below(places) - 1), y: amount(below(2)), height: amount(2 + below(2)) };
        const width = amount(pick([0, 1, 2, 2, 2, 3, 4]));
        if (random() < presence)
          rows.push([random(), row({ frame, id: id * 7, width, ...box, ...fields() })]);
      }
    }
    return rows.sort(([a], [b]) => a - b).map(([, shuffled]) => shuffled);
  }
  return {
    truth: side(() => ({ motClass: pick([1, 1, 1, 1, 1, 1, 2, 3, 6, 7, 8, 12]), ignore: random() < 0.15 })),
    tracks: side(() => ({ score: random() })),
  };
}
