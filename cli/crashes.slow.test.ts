import { expect, test } from "vitest";
import { killAtRandom } from "./testing/kill-at-random.ts";

const KILLS = Number(process.env.TRACKBENCH_KILLS ?? 200);

test(`${KILLS} kills at random moments lose nothing that was shown`, async () => {
  const met = await killAtRandom(KILLS);
  console.log(met);
  expect(met["tracks drawn"]).toBeGreaterThan(0);
});
