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
import { outline } from "./outline.ts";
import { pursue } from "./sam2-pursuit.ts";
import { openSam2, type Sam2 } from "./sam2.ts";

/** Raise it with any change to the graphs, so that cached ones are not used. */
const REVISION = 2;

/** The search window's pixels, a multiple of 32. Time grows with their square. */
const SIZES: Record<Preset, number> = { fast: 192, balanced: 224, best: 320 };
const SEARCH_FACTOR = 2.8;
/** Other keyframes that a pursuit consults, nearest first. Each adds time to every frame. */
const OTHER_KEYFRAMES = 2;
const KEPT_KEYFRAMES = 256;

function openNetworks(model: ModelFile, size: number, options: FollowerOptions): Promise<Sam2> {
  let weights: Promise<Weights> | undefined;
  return openSam2(size, (part) =>
    openNetwork((backend) => {
      const eightBit = backend.device.kind === "cpu";
      const name = `sam2-${REVISION}-${model.sha256.slice(0, 16)}-${part}-${size}-${eightBit ? "int8" : "float32"}`;
      return openCachedSession(join(options.cacheFolder, `${name}.onnx`), backend, async () => {
        const { buildSam2 } = await import("./build-sam2.ts");
        return buildSam2(await (weights ??= readModelWeights(model)), part, size, eightBit);
      });
    }, options),
  );
}

export async function openSam2Follower(model: ModelFile, options: FollowerOptions): Promise<Follower> {
  const { video, preset, searchFactor = SEARCH_FACTOR } = options;
  const sam = await openNetworks(model, SIZES[preset], options);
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
        .slice(0, OTHER_KEYFRAMES);
      const keyframes: KeyframeMemory[] = [];
      // The start comes last, which leaves the decoder beside the next frame.
      for (const keyframe of [...others, start]) keyframes.unshift(await memoryOf(keyframe));
      return pursue(sam, video, start, keyframes, searchFactor);
    },
    outline: async (frame, hint) => outline(sam, await video.read(frame), hint),
    close: () => sam.close(),
  };
}
