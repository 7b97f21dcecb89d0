import { expect, test } from "vitest";
import type { Detection } from "../detection.ts";
import { mendDarts } from "./mend-darts.ts";
import { connect, looksOf, tracksOf } from "./sighting.ts";

const VIDEO = { width: 1000, height: 1000, fps: 10 };
type Piece = (frame: number) => [x: number, looks: number] | false;

/** Each piece is one track to begin with. Returns the tracks as "first-last:x-x". */
function mended(pieces: Piece[], trustsEmbeddings = true): string[] {
  const own = pieces.map(() => new Set<Detection>());
  const frames = Array.from({ length: 40 }, (_, index) => ({
    frame: index + 1,
    detections: pieces.flatMap((piece, number) => {
      const seen = piece(index + 1);
      if (!seen) return [];
      const embedding = Float32Array.of(Math.cos(seen[1]), Math.sin(seen[1]));
      const detection = { x: seen[0], y: 500, width: 40, height: 40, score: 0.9, label: "fish", embedding };
      own[number]!.add(detection);
      return [detection];
    }),
  }));
  const looks = looksOf(frames, VIDEO);
  for (const detections of own) {
    const track = looks.flatMap(({ sightings }) => sightings.filter((at) => detections.has(at.detection)));
    track.slice(1).forEach((at, index) => connect(track[index]!, at));
  }
  mendDarts(looks, trustsEmbeddings);
  return tracksOf(looks).map((track) => {
    const [first, last] = [track[0]!, track.at(-1)!];
    return `${first.look.frame}-${last.look.frame}:${first.detection.x}-${last.detection.x}`;
  });
}

test("joins two tracks that share the frame of a dart, but not at the edge or far apart", () => {
  const pair = (from: number, to: number) => mended([(f) => f <= 20 && [from, 0], (f) => f >= 20 && [to, 0]]);
  expect(pair(300, 345)).toEqual(["1-40:300-345"]);
  expect(pair(0, 45)).toHaveLength(2);
  expect(pair(300, 500)).toHaveLength(2);
});

test("undoes a swap only where the embeddings are trusted and clearly differ", () => {
  const swapped = (turn: number): Piece[] => [
    (frame) => (frame <= 20 ? [300, 0] : [325, turn]),
    (frame) => (frame <= 20 ? [345, turn] : [370, 0]),
  ];
  const asLinked = ["1-40:300-325", "1-40:345-370"];
  expect(mended(swapped(2))).toEqual(["1-40:300-370", "1-40:345-325"]);
  expect(mended(swapped(2), false)).toEqual(asLinked);
  expect(mended(swapped(0.5))).toEqual(asLinked);
});
