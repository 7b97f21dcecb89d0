import { expect, onTestFinished } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import type { ModelFile } from "../catalogue.ts";
import { createModelStore } from "../model-store.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { testHome } from "../testing/model-files.ts";
import { openTestVideo } from "../testing/test-video.ts";
import { buildSam2 } from "./build-sam2.ts";
import { cornersOf } from "./mask-decoder.ts";
import { KEYFRAME_SLOT, type Recollection } from "./memory-attention.ts";
import { openSam2 } from "./sam2.ts";
import { runTransformersSam2, STOCK_SIZE } from "./testing/transformers-sam2.ts";

const CAR = { x: 385, y: 347, width: 196, height: 250 };

testWithData("is within 1e-4 of the largest output of transformers, at stock size", async () => {
  const video = await openTestVideo("../sot/car1/video.mp4");
  const pictures = await Promise.all([1, 2, 3].map((frame) => video.read(frame, STOCK_SIZE)));
  const { results } = runTransformersSam2(pictures, CAR);
  const { model } = await createModelStore(testHome("models")).resolve("sam2", { job: "follow" });
  const weights = await readModelWeights(model as ModelFile);
  const sam = await openSam2(STOCK_SIZE.width, async (part) => ({
    ...(await openSession(await buildSam2(weights, part, STOCK_SIZE.width, false), CPU)),
    device: CPU.device,
  }));
  onTestFinished(() => sam.close());

  // transformers rounds its memories to 16 bits, so each frame starts from those that it kept.
  const recollect = (index: number): Recollection => {
    const earlier = Array.from({ length: index }, (_, other) => other);
    return {
      maps: earlier.map((other) => ({
        map: results.read(`keptMap${other}`),
        slot: other ? index - other - 1 : KEYFRAME_SLOT,
      })),
      pointers: earlier.map((other) => ({ pointer: results.read(`pointer${other}`), age: index - other })),
    };
  };
  const largest = (values: Float32Array) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  for (const [index, picture] of pictures.entries()) {
    const encoded = await sam.encode(picture);
    const { masks, presence } = await (index
      ? sam.recognise(encoded, recollect(index))
      : sam.segment(encoded, cornersOf(CAR)));
    const { logits, pointer } = index
      ? masks.slice(1).reduce((a, b) => (b.overlap > a.overlap ? b : a))
      : masks[0]!;
    const map = await sam.memorise(encoded, results.read(`logits${index}`), index === 0);
    for (const [name, found] of Object.entries({
      logits,
      pointer,
      map,
      presence: Float32Array.of(presence),
    })) {
      const expected = results.read(`${name}${index}`);
      expect(found).toHaveLength(expected.length);
      const error = largest(found.map((value, i) => value - expected[i]!)) / largest(expected);
      expect.soft(error, `${name} of frame ${index + 1}`).toBeLessThan(1e-4);
    }
  }
});
