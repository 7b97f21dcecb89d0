import { expect, test } from "vitest";
import type { Box } from "../box.ts";
import { toUnitLength } from "./embeddings.ts";
import { link } from "./link.ts";
import { detect, seededNoise, VIDEO, type Path } from "./testing/scenes.ts";

const FRAMES = 240;

/** Two people walk toward each other, are hidden where they meet, and each go back the way they came. */
function endsOfTracks(embed?: (person: number, at: Pick<Box, "x" | "y">) => number[]) {
  const noise = seededNoise(7);
  const walker =
    (person: number): Path =>
    (frame) => {
      const away = 2 * Math.abs(frame - FRAMES / 2);
      const at = { x: 500 + (person ? away : -away), y: 200 };
      const embedding =
        embed && toUnitLength(Float32Array.from(embed(person, at), (value) => value + 0.2 * noise()));
      return away < 50 ? null : { ...at, embedding };
    };
  const tracks = link(detect([walker(0), walker(1)], FRAMES, { stride: 3 }), VIDEO, {
    first: 1,
    last: FRAMES,
  });
  return tracks.map(({ boxes }) =>
    [boxes[0]!, boxes.at(-1)!].map(({ x }) => (x < 500 ? "left" : "right")).join(" to "),
  );
}

const CROSSED = ["left to right", "right to left"];

test("embeddings that tell people apart overrule their motion", () => {
  expect(endsOfTracks()).toEqual(CROSSED);
  expect(endsOfTracks((person) => [person, 1 - person, 1, 0])).toEqual(["left to left", "right to right"]);
});

test.each([
  ["noise", () => [0, 0, 0, 0]],
  ["the same for all", () => [9, 9, 9, 9]],
  [
    "a fine pattern of places",
    (_: number, { x }: { x: number }) => [Math.sin(x), Math.cos(x), Math.sin(x / 3), 0],
  ],
])("embeddings that are %s change nothing", (_, embed) => {
  expect(endsOfTracks(embed)).toEqual(CROSSED);
});
