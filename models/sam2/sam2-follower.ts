import { LRUCache } from "lru-cache";
import { join } from "node:path";
import { clip } from "../../shared/box.ts";
import type { Preset } from "../../shared/model-info.ts";
import type { Anchor } from "../../shared/project/records.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Follower } from "../follower.ts";
import type { Weights } from "../graph/tensor.ts";
import type { FollowerOptions } from "../open-follower.ts";
import { openCachedSession } from "../runtime/cached-session.ts";
import { openNetwork } from "../runtime/network.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { memoriseKeyframe, type KeyframeMemory } from "./keyframe-memory.ts";
import { recallFrom } from "./other-keyframes.ts";
import { outline } from "./outline.ts";
import { pursue, type Manner } from "./sam2-pursuit.ts";
import { openSam2, openSegmenter, type OpenPart, type Segmenter } from "./sam2.ts";

/** Raise it with any change to the graphs, so that cached ones are not used. */
const REVISION = 2;

/** `size` is the search window's pixels, a multiple of 32. Time grows with its square. */
const EFFORTS: Record<Preset, Manner & { size: number }> = {
  fast: { size: 224, factor: 2.8, glances: 3, leastMatch: 0.75 },
  balanced: { size: 224, factor: 2.8, glances: 2, leastMatch: 0.9 },
  best: { size: 320, factor: 2.8, glances: 0, leastMatch: 1 },
};
/** A click leaves the model more to guess than a memory does. With fewer pixels it takes a part for the object. */
const OUTLINE_SIZE = 448;
const KEPT_KEYFRAMES = 256;

function partsOf(model: ModelFile, size: number, options: FollowerOptions): OpenPart {
  let weights: Promise<Weights> | undefined;
  return (part) =>
    openNetwork((backend) => {
      const eightBit = backend.device.kind === "cpu";
      const name = `sam2-${REVISION}-${model.sha256.slice(0, 16)}-${part}-${size}-${eightBit ? "int8" : "float32"}`;
      return openCachedSession(join(options.cacheFolder, `${name}.onnx`), backend, async () => {
        const { buildSam2 } = await import("./build-sam2.ts");
        return buildSam2(await (weights ??= readModelWeights(model)), part, size, eightBit);
      });
    }, options);
}

export async function openSam2Follower(model: ModelFile, options: FollowerOptions): Promise<Follower> {
  const { video, preset, searchFactor = EFFORTS[preset].factor } = options;
  const { size } = EFFORTS[preset];
  const sam = await openSam2(size, partsOf(model, size, options));
  let outliner: Promise<Segmenter> | undefined;
  const prepareOutline = () =>
    (outliner ??= openSegmenter(OUTLINE_SIZE, partsOf(model, OUTLINE_SIZE, options)).catch(
      (error: unknown) => {
        outliner = undefined;
        throw error;
      },
    ));
  const known = new LRUCache<string, KeyframeMemory>({ max: KEPT_KEYFRAMES });

  async function memoryOf(keyframe: Anchor): Promise<KeyframeMemory> {
    const { frame, x, y, width, height } = keyframe;
    const key = [frame, x, y, width, height].join();
    const memory =
      known.get(key) ?? (await memoriseKeyframe(sam, await video.read(frame), keyframe, searchFactor));
    known.set(key, memory);
    return memory;
  }

  return {
    get device() {
      return sam.device;
    },
    async begin(start, memories) {
      const distance = ({ frame }: Anchor) => Math.abs(frame - start.frame);
      const others = memories
        .filter((keyframe) => clip(keyframe, video.info))
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, KEPT_KEYFRAMES - 1);
      const object = { start, keyframe: await memoryOf(start), recall: recallFrom(others, memoryOf) };
      return pursue(sam, video, object, { ...EFFORTS[preset], factor: searchFactor });
    },
    outline: async (frame, hint) => outline(await prepareOutline(), await video.read(frame), hint),
    prepareOutline,
    close: async () => void (await Promise.all([sam.close(), outliner?.then((opened) => opened.close())])),
  };
}
