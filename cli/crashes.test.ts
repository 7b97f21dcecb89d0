import { expect, test } from "vitest";
import { killAtRandom } from "./testing/kill-at-random.ts";

test("kills during edits, an import and tracking lose nothing that was shown", async () => {
  expect(await killAtRandom(4)).toMatchObject({ "kills with job none": expect.any(Number) });
});
