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
import { openMixformerFollower, startMixformer } from "./mixformer-follower.ts";
import { MIXFORMER } from "./mixformer-network.ts";

interface Sequence {
  firstK: number;
  firstBox: Row;
  onlineSize: number;
  interval: number;
  decay: number;
  steps: { k: number; previousBox: Row; score: number; box: Row }[];
}

const sequence = () => (referenceJson("mixformer", "tracking") as { sequence: Sequence }).sequence;

testWithData("the whole tracker gives the authors' boxes, through two updates of its templates", async () => {
  const { firstK, firstBox, onlineSize: capacity, interval, decay, steps } = sequence();
  const { model, options } = await seededModel("mixformer", []);
  const network = await openSiameseNetwork(MIXFORMER, model, options);
  onTestFinished(() => network.close());
  const renewal = { capacity, interval, decay };
  const find = await startMixformer(network, speckleFrame(firstK), boxOf(firstBox), { renewal });
  for (const step of steps) {
    const { box, score, found } = await find(speckleFrame(step.k), boxOf(step.previousBox));
    expectBox(box, step.box, 0.1);
    expect(Math.abs(score - step.score)).toBeLessThan(1e-4);
    expect(found).toBe(step.score > 0.5);
  }
});

testWithData("8-bit weights stay near the authors' box", async () => {
  const { firstK, firstBox, steps } = sequence();
  const { model, options } = await seededModel("mixformer", [firstK, steps[0]!.k]);
  const follower = await openMixformerFollower(model, { ...options, preset: "fast" });
  onTestFinished(() => follower.close());
  const pursuit = await follower.begin({ frame: 1, ...boxOf(firstBox) }, []);
  // A twentieth of the crop: untrained weights magnify rounding, and their corner maps have no clear peak.
  expectBox((await pursuit.step(2)).box, steps[0]!.box, 16);
});
