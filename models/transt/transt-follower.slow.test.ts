import { rmSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { openSiameseNetwork } from "../siamese/siamese-network.ts";
import {
  boxOf,
  expectBox,
  referenceJson,
  seededModel,
  speckleFrame,
  type Row,
} from "../siamese/testing/reference.ts";
import { openTranstFollower, startTranst } from "./transt-follower.ts";
import { TRANST } from "./transt-network.ts";

interface Sequence {
  firstBox: Row;
  steps: { k: number; previousBox: Row; score: number; box: Row }[];
}

const FIRST_K = -40;
const sequence = () => (referenceJson("transt", "tracking") as { sequence: Sequence }).sequence;

testWithData("the whole tracker gives the authors' boxes, also from cached graphs alone", async () => {
  const { firstBox, steps } = sequence();
  const { model, options } = await seededModel("transt", []);
  await (await openSiameseNetwork(TRANST, model, options)).close();
  rmSync(model.path);
  const network = await openSiameseNetwork(TRANST, model, options);
  onTestFinished(() => network.close());
  const find = await startTranst(network, speckleFrame(FIRST_K), boxOf(firstBox), {});
  for (const step of steps) {
    const { box, score } = await find(speckleFrame(step.k), boxOf(step.previousBox));
    expectBox(box, step.box, 0.2);
    expect(Math.abs(score - step.score)).toBeLessThan(2e-4);
  }
});

testWithData("the follower goes on from its own box, however low the score", async () => {
  const { firstBox, steps } = sequence();
  const { model, options } = await seededModel("transt", [FIRST_K, ...steps.map(({ k }) => k)]);
  const follower = await openTranstFollower(model, options);
  onTestFinished(() => follower.close());
  const pursuit = await follower.begin({ frame: 1, ...boxOf(firstBox) }, []);
  expect((await pursuit.step(2)).found).toBe(false);
  expectBox((await pursuit.step(3)).box, steps[1]!.box, 0.2);
});

testWithData("8-bit weights stay near the authors' box", async () => {
  const { firstBox, steps } = sequence();
  const { model, options } = await seededModel("transt", [FIRST_K, steps[0]!.k]);
  const follower = await openTranstFollower(model, { ...options, preset: "fast" });
  onTestFinished(() => follower.close());
  const pursuit = await follower.begin({ frame: 1, ...boxOf(firstBox) }, []);
  // A twentieth of the crop: untrained weights magnify rounding.
  expectBox((await pursuit.step(2)).box, steps[0]!.box, 16);
});
