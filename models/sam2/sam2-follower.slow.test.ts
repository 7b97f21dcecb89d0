import { expect, onTestFinished } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { centre, iou, type Box } from "../../shared/box.ts";
import type { FrameSource } from "../../shared/video.ts";
import { createModelStore } from "../model-store.ts";
import { openFollower } from "../open-follower.ts";
import { testHome } from "../testing/model-files.ts";
import { openTestVideo } from "../testing/test-video.ts";

const CAR = { x: 244, y: 163, width: 115, height: 117 };
const BAG = { x: 317, y: 142, width: 111, height: 101 };

async function open(video: FrameSource) {
  const { model } = await createModelStore(testHome("models")).resolve("sam2", { job: "follow" });
  const options = {
    model,
    video,
    device: "cpu",
    preset: "balanced",
    cacheFolder: testHome("cache"),
    onNote() {},
  } as const;
  const follower = await openFollower(options);
  onTestFinished(() => follower.close());
  return follower;
}

const loosened = ({ x, y, width, height }: Box): Box => ({
  x: x - 25,
  y: y - 15,
  width: width + 45,
  height: height + 40,
});

testWithData.each([
  ["car1", "a loose box", loosened(CAR), CAR],
  ["car1", "a click", centre(CAR), CAR],
  ["bag", "a loose box", loosened(BAG), BAG],
  ["bag", "a click", centre(BAG), BAG],
])("outlines the object of %s from %s", async (clip, _, hint, box) => {
  const follower = await open(await openTestVideo(`../sot/${clip}/video.mp4`));
  expect(iou((await follower.outline!(1, hint))!, box)).toBeGreaterThan(0.8);
  expect(await follower.outline!(1, { x: -5, y: 10 })).toBeNull();
});

testWithData("boxes the whole of a person from a click on the jacket", async () => {
  const follower = await open(await openTestVideo("TUD-Stadtmitte/video.mp4"));
  const person = { x: 180, y: 94, width: 75.8, height: 227 };
  expect(iou((await follower.outline!(1, { x: 215, y: 165 }))!, person)).toBeGreaterThan(0.7);
});

testWithData("misses an object while it is away, and picks it up further on", async () => {
  const scene = await (await openTestVideo("../sot/bag/video.mp4")).read(1);
  const bagLeft = (frame: number) => (frame <= 3 ? 20 + 5 * frame : frame > 13 ? 170 : null);
  const patch = { x: 305, y: 130, side: 130 };
  const row = (x: number, y: number, length: number) =>
    scene.data.subarray(4 * (y * scene.width + x), 4 * (y * scene.width + x + length));

  // The bag's patch of the frame is pasted over its bare ground, or left out.
  function read(frame: number) {
    const data = scene.data.slice();
    const left = bagLeft(frame);
    for (let y = 0; y < patch.side; y++) {
      data.set(
        row(patch.x - patch.side, patch.y + y, patch.side),
        4 * ((patch.y + y) * scene.width + patch.x),
      );
      if (left) data.set(row(patch.x, patch.y + y, patch.side), 4 * ((patch.y + y) * scene.width + left));
    }
    return Promise.resolve({ ...scene, data });
  }
  const bagAt = (frame: number) => ({ ...BAG, x: BAG.x - patch.x + bagLeft(frame)! });

  const follower = await open({
    info: { width: scene.width, height: scene.height, frames: 20, fps: 25, pixelAspect: 1 },
    read,
  });
  const pursuit = await follower.begin({ ...bagAt(1), frame: 1 }, []);
  for (let frame = 2; frame <= 20; frame++) {
    const { box, found } = await pursuit.step(frame);
    if (bagLeft(frame) === null) expect(found, `frame ${frame}`).toBe(false);
    else if (frame <= 3 || frame > 17)
      expect(found && iou(box, bagAt(frame)), `frame ${frame}`).toBeGreaterThan(0.75);
  }
});
