import { expect, test } from "vitest";
import { pairByName } from "./pair-by-name.ts";

test.each([
  ["day.2 day.3", "day.1 day.2", "day.2 -"],
  ["cam2/a cam3/a", "cam1/a cam2/a", "cam2/a -"],
  ["val/a.MP4 b", "a site/b", "a site/b"],
  ["a", "cam1/a cam2/a", "-"],
  ["cam1/a cam2/a", "a", "- -"],
  ["cam1/a a", "a", "- a"],
])("the sequences %s and the videos %s pair as %s", (names, videos, expected) => {
  const known = videos.split(" ").map((name) => ({ name }));
  const paired = pairByName(names.split(" "), known).map((video) => video?.name ?? "-");
  expect(paired.join(" ")).toBe(expected);
});
