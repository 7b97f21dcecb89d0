import { copyFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import type { Channel } from "../../shared/rpc.ts";
import { serve } from "./decoder-worker.ts";
import type { StagePicture } from "../../shared/video.ts";
import { createDecoder } from "./decoder.ts";
import { colourAt, readCode } from "./testing/frame-code.ts";
import { CLIP_SIZE, h264, makeClip, range } from "./testing/make-clip.ts";

const LARGE = { width: 4000, height: 4000 };

const channelOf = (port: MessagePort): Channel => ({
  send: (message) => port.postMessage(message),
  onMessage: (listener) => void port.on("message", listener),
  onClose: (listener) => void port.once("close", listener),
  close: () => port.close(),
});

/** A decoder whose workers run in this process. */
function start() {
  const home = scratchFolder();
  vi.stubEnv("TRACKBENCH_HOME", home);
  const workers: MessagePort[] = [];
  const decoder = createDecoder({
    startWorker() {
      const { port1, port2 } = new MessageChannel();
      workers.push(port2);
      serve(channelOf(port2));
      return channelOf(port1);
    },
  });
  onTestFinished(decoder.close);
  return { decoder, workers, home };
}

/** The code in a picture for the window, read from its brightness plane. */
function codeOf(picture: StagePicture): number {
  expect([picture.format, picture.data.length]).toEqual(["I420", picture.width * picture.height * 1.5]);
  const top = picture.data.subarray(0, (picture.width * picture.height) / 4);
  return readCode({ ...picture, data: Uint8Array.from({ length: 4 * top.length }, (_, at) => top[at >> 2]) });
}

test("any walk of steps, jumps and pauses shows the right frames", async () => {
  const [{ decoder }, path] = [start(), await makeClip("a.mp4", h264("keyint=50:open-gop=1"), range(1, 500))];
  const move = fc.tuple(fc.constantFrom(1, -1, -1, 10, -10, 3, 137, -211), fc.nat(25), fc.nat(7));
  let frame = 1;
  for (const [step, count, pause] of fc.sample(move, { seed: 2, numRuns: 60 })) {
    for (let n = 0; n <= (Math.abs(step) > 10 ? 0 : count); n++) {
      frame = 1 + ((frame - 1 + step + 500) % 500);
      const picture = (await decoder.picture(path, frame, LARGE))!;
      expect([picture.frame, codeOf(picture), picture.width]).toEqual([frame, frame, CLIP_SIZE.width]);
    }
    if (pause === 0) await new Promise((resolve) => setTimeout(resolve, 170));
  }
});

test("the latest request wins, and a missing frame spoils nothing", async () => {
  const [{ decoder }, path] = [start(), await makeClip("a.mp4")];
  const pictures = await Promise.all(
    [50, 20, 35].map((frame) => decoder.picture(path, frame, { width: 80, height: 80 })),
  );
  expect(pictures).toMatchObject([null, null, { frame: 35, width: 80, height: 48 }]);
  await expect(decoder.picture(path, 61, LARGE)).rejects.toThrow("has no frame 61");
  expect(codeOf((await decoder.picture(path, 60, LARGE))!)).toBe(60);
});

test("a large video is shown at each size asked for", async () => {
  const size = { width: 2560, height: 1440 };
  const [{ decoder }, path] = [
    start(),
    await makeClip("a.mp4", { options: { preset: "ultrafast" } }, [1, 2, 3], size),
  ];
  for (const [frame, width] of [
    [3, 320],
    [2, 320],
    [2, 2560],
    [1, 640],
  ] as const) {
    const picture = (await decoder.picture(path, frame, { ...LARGE, width }))!;
    expect([codeOf(picture), picture.width]).toEqual([frame, width]);
  }
});

test("crops come in the order given, letterboxed, and clear outside the picture", async () => {
  const [{ decoder }, path] = [start(), await makeClip("a.mp4")];
  const whole = (frame: number) => ({ frame, x: 0, y: 0, ...CLIP_SIZE });
  const [overtaken, crops] = await Promise.all([
    decoder.crops(path, [whole(5)], CLIP_SIZE),
    decoder.crops(path, [40, 7, 40].map(whole), { width: 80, height: 48 }),
  ]);
  expect([overtaken, crops!.map(readCode)]).toEqual([null, [40, 7, 40]]);

  const corner = { frame: 1, x: -20, y: 80, width: 40, height: 10 };
  const [partly, outside] = (await decoder.crops(path, [corner, { ...corner, x: 500 }], {
    width: 80,
    height: 80,
  }))!;
  const opacities = [colourAt(partly!, 20, 40), colourAt(partly!, 60, 25), colourAt(partly!, 60, 40)].map(
    (c) => c[3],
  );
  expect(opacities).toEqual([0, 0, 255]);
  expect(colourAt(partly!, 60, 40)[0]).toBeGreaterThan(230);
  expect(outside!.data.every((value) => value === 0)).toBe(true);
});

test("a probe sees a replaced file, and caches its index only when told to", async () => {
  const [{ decoder, home }, path] = [start(), await makeClip("a.mp4")];
  expect(await decoder.probe(path, { exact: true, cacheIndex: false })).toMatchObject({
    info: { frames: 60 },
  });
  await decoder.picture(path, 1, LARGE);
  expect(existsSync(join(home, "cache"))).toBe(false);

  copyFileSync(await makeClip("b.mp4", h264(), range(101, 110)), path);
  expect(await decoder.probe(path, { exact: true, cacheIndex: true })).toMatchObject({
    info: { frames: 10 },
  });
  expect(codeOf((await decoder.picture(path, 1, LARGE))!)).toBe(101);
  expect(readdirSync(join(home, "cache/index"))).toHaveLength(1);
});

test("the worker starts with the first call, and again after it dies", async () => {
  const [{ decoder, workers }, path] = [start(), await makeClip("a.mp4")];
  expect(workers).toHaveLength(0);
  const lost = decoder.picture(path, 30, LARGE);
  workers[0]!.close();
  await expect(lost).rejects.toThrow("The video decoder stopped.");
  expect(codeOf((await decoder.picture(path, 30, LARGE))!)).toBe(30);
});

test("writing images takes its frames as it goes, and stops when cancelled", async () => {
  const [{ decoder }, path, folder] = [
    start(),
    await makeClip("a.mp4", h264(), range(1, 400)),
    scratchFolder(),
  ];
  const shotOf = (frame: number) => ({ frame, images: [{ path: join(folder, `${frame}.png`) }] });
  await decoder.writeImages(path, [7, 3].map(shotOf));
  expect(readdirSync(folder)).toEqual(["3.png", "7.png"]);

  const control = new AbortController();
  function* shots() {
    for (const frame of range(1, 400)) {
      if (frame === 20) control.abort(new Error("Enough."));
      yield shotOf(frame);
    }
  }
  await expect(decoder.writeImages(path, shots(), control.signal)).rejects.toThrow("Enough.");
  expect(readdirSync(folder).length).toBeLessThan(100);
});
