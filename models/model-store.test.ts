import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../build/testing/test-data.ts";
import type { Progress } from "../shared/model-info.ts";
import { CATALOGUE, type ModelFile } from "./catalogue.ts";
import { createModelStore } from "./model-store.ts";
import { constantModel } from "./onnx-detector/testing/constant-detector.ts";
import { readModelFile } from "./store/read-model-file.ts";
import { mockHub, sendFile, type Answer } from "./testing/mock-hub.ts";
import { noise, safetensorsOf } from "./testing/model-files.ts";

const FILE = Buffer.from(noise([50_000]).data.buffer);
const HALF = FILE.length / 2;
const sha256 = createHash("sha256").update(FILE).digest("hex");
const catalogue = CATALOGUE.filter(({ id }) => !["yolox-nano", "vittrack"].includes(id)).map((entry) => ({
  ...entry,
  bytes: FILE.length,
  sha256,
}));

const serve: Answer = (response, { from }) => sendFile(response, FILE, from);
const refuse: Answer = (response) => response.writeHead(403).end();
const stall: Answer = (response) => response.write(FILE.subarray(0, HALF));
const hangUp: Answer = (response) =>
  response.write(FILE.subarray(0, HALF), () => setTimeout(() => response.destroy(), 300));

function newStore(stallSeconds = 30) {
  const folder = scratchFolder();
  const store = createModelStore(folder, { catalogue, stallSeconds });
  const installed = async () => (await store.list()).filter((model) => model.installed).map(({ id }) => id);
  return { folder, store, installed, path: join(folder, "detr.safetensors") };
}

function saved(name: string, content: Uint8Array | string): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

describe("downloads", () => {
  test("come from HF_ENDPOINT, follow redirects and show progress", async () => {
    const hub = await mockHub((response) => response.writeHead(302, { location: "/blob" }).end(), serve);
    const { store, folder, installed } = newStore();
    const progress: Progress[] = [];
    await store.download("detr", { onProgress: (step) => progress.push(step) });
    expect(hub.requests[0]!.path).toBe("/facebook/detr-resnet-50/resolve/main/model.safetensors");
    expect(progress.at(-1)).toEqual({
      stage: "Downloading DETR ResNet-50",
      done: 200_000,
      total: 200_000,
      unit: "bytes",
    });
    expect([await installed(), readdirSync(folder)]).toEqual([["detr", "motion"], ["detr.safetensors"]]);
  });

  test("go through the proxy that the environment names", async () => {
    const [proxy, hub] = [await mockHub(serve), await mockHub(refuse)];
    vi.stubEnv("http_proxy", proxy.address).stubEnv("no_proxy", "");
    await newStore().store.download("detr");
    expect([proxy.requests[0]!.path.startsWith(hub.address), hub.requests]).toEqual([true, []]);
  });

  test.each<[string, Answer[], number[]]>([
    ["a broken connection", [hangUp, serve], [0, HALF]],
    ["a stall", [stall, serve], [0, HALF]],
    ["a server that ignores ranges", [hangUp, (response) => response.end(FILE)], [0, HALF]],
    [
      "a server that refuses ranges",
      [hangUp, (response) => response.writeHead(416).end(), serve],
      [0, HALF, 0],
    ],
  ])("get past %s", async (_, answers, starts) => {
    const hub = await mockHub(...answers);
    const { store, path } = newStore(2);
    await store.download("detr");
    expect(hub.requests.map(({ from }) => from)).toEqual(starts);
    expect(readFileSync(path).equals(FILE)).toBe(true);
  });

  test("resume after being cancelled", async () => {
    const hub = await mockHub(stall, serve);
    const { store, installed } = newStore();
    const cancel = new AbortController();
    const onProgress = ({ done }: Progress) => done === HALF && cancel.abort();
    await expect(store.resolve(undefined, { onProgress, signal: cancel.signal })).rejects.toThrow("aborted");
    expect(await installed()).toEqual(["motion"]);
    await store.download("yolox-s");
    expect(hub.requests.map(({ from }) => from)).toEqual([0, HALF]);
  });

  test("start again where the kept part was damaged, and take over a dead process's lock", async () => {
    const hub = await mockHub(serve);
    const { store, path } = newStore();
    writeFileSync(`${path}.part`, "damaged");
    mkdirSync(`${path}.lock`);
    utimesSync(`${path}.lock`, 1, 1);
    await store.download("detr");
    expect(hub.requests.map(({ from }) => from)).toEqual([7, 0]);
  });

  test("happen once where two stores share a folder", async () => {
    const hub = await mockHub((response, request) => setTimeout(serve, 300, response, request));
    const { store, folder } = newStore();
    await Promise.all([store.download("detr"), createModelStore(folder, { catalogue }).download("detr")]);
    expect(hub.requests).toHaveLength(1);
  });

  test.each<[string, Answer]>([
    ["the server answered 403 Forbidden", refuse],
    ["no answer for 1 s", () => undefined],
    ["does not have the published checksum", (response) => response.end(Buffer.alloc(FILE.length))],
    ["does not have the published checksum", (response) => response.write(Buffer.concat([FILE, FILE]))],
  ])("fail with: %s", async (message, answer) => {
    await mockHub(answer);
    const { store, folder } = newStore(1);
    await expect(store.download("detr")).rejects.toThrow(message);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("say what to do when offline", async () => {
    (await mockHub(serve)).stop();
    await expect(newStore().store.download("detr")).rejects.toThrow(
      /ECONNREFUSED.*Check the connection.*models add/,
    );
  });

  test.runIf(existsSync("/dev/full"))("say when the disk is full, and try no other model", async () => {
    const hub = await mockHub(serve);
    const { store, folder } = newStore();
    symlinkSync("/dev/full", join(folder, "yolox-s.onnx.part"));
    await expect(store.resolve(undefined)).rejects.toThrow("The disk is full");
    expect(hub.requests).toHaveLength(1);
  });
});

describe("the default model", () => {
  test.each<[string, Answer[], number]>([
    ["yolox-s", [serve], 0],
    ["detr", [refuse, serve], 1],
  ])("is %s, and after that the hub is asked nothing", async (id, answers, notes) => {
    const hub = await mockHub(...answers);
    const { store } = newStore();
    expect(store.defaultId()).toBe("yolox-s");
    for (const { model, notes: given } of [await store.resolve(undefined), await store.resolve(undefined)])
      expect([model.id, given.length]).toEqual([id, notes]);
    expect([store.defaultId(), hub.requests.length]).toEqual([id, answers.length]);
  });
});

describe("files", () => {
  const yolox = (classes: number) => constantModel([1, 3, 32, 32], [1, 21, 5 + classes]);

  test("are added under a free ID, used and removed", async () => {
    const { store, folder, installed } = newStore();
    expect(await store.add(saved("My Fish (2).onnx", yolox(1)))).toMatchObject({
      id: "my-fish-2",
      classes: ["class 0"],
    });
    expect((await store.add(saved("again.onnx", yolox(1)))).id).toBe("my-fish-2");
    expect((await store.add(saved("Motion.onnx", yolox(80)))).id).toBe("motion-2");
    expect(await installed()).toEqual(["motion", "motion-2", "my-fish-2"]);
    expect((await store.resolve("motion-2")).model.classes[79]).toBe("toothbrush");
    await store.remove("motion-2");
    await store.remove("my-fish-2");
    expect(readdirSync(folder)).toEqual([]);
  });

  test("with a published hash install that model, and later damage is noticed", async () => {
    const { store } = newStore();
    expect(await store.add(saved("download (1).bin", FILE))).toMatchObject({
      id: "yolox-s",
      installed: true,
    });
    const model = (await store.resolve("yolox-s")).model as ModelFile;
    writeFileSync(model.path, Buffer.alloc(FILE.length));
    await expect(readModelFile(model)).rejects.toThrow("is damaged");
  });

  test.each([
    ["is empty", ""],
    ["is not a whole ONNX file", "<html>Sign in</html>"],
    ["is not a detector that Trackbench knows", constantModel([1, 3, 32, 32], [1, 512])],
    ["holds weights, but not those of FairMOT", safetensorsOf({ "fc.bias": noise([3]) })],
    [
      "the tensor model.backbone.conv_encoder.model.conv1.weight is missing",
      safetensorsOf({ "class_labels_classifier.bias": noise([3]) }),
    ],
  ])("are refused with: %s", async (message, content) => {
    const { store, folder } = newStore();
    await expect(store.add(saved("a.onnx", content))).rejects.toThrow(message);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("that do not exist are told from unknown IDs", async () => {
    const { store, folder } = newStore();
    await expect(store.resolve(join(folder, "a.onnx"))).rejects.toThrow("no such file");
    await expect(store.resolve("yolo")).rejects.toThrow(
      "Choose one of yolox-s, detr, motion, fairmot, cstrack, or",
    );
    await expect(store.remove("../detr")).rejects.toThrow("There is no model called");
  });
});

describe("jobs", () => {
  test("each have a default", async () => {
    const hub = await mockHub(serve);
    const { store } = newStore();
    expect([store.defaultId("follow"), (await store.resolve(undefined, { job: "follow" })).model.id]).toEqual(
      ["sam2", "sam2"],
    );
    expect(hub.requests[0]!.path).toBe("/facebook/sam2.1-hiera-tiny/resolve/main/model.safetensors");
  });

  test("refuse the other's models, and download nothing", async () => {
    const hub = await mockHub(serve);
    const { store } = newStore();
    await expect(store.resolve("sam2")).rejects.toThrow(/^SAM 2.1 tiny follows .*trackbench follow/);
    for (const id of ["detr", "motion", "fairmot"])
      await expect(store.resolve(id, { job: "follow" })).rejects.toThrow("trackbench track");
    expect(hub.requests).toEqual([]);
  });
});
