import type { Device } from "../../shared/model-info.ts";
import type { Picture } from "../../shared/video.ts";
import { floats, type Tensor } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";
import type { Network } from "../runtime/network.ts";
import type { Part } from "./build-sam2.ts";
import { MASK_STRIDE, WIDTH } from "./layers.ts";
import { MASKS, promptInputs, type Prompt } from "./mask-decoder.ts";
import { memoryInputs, type Recollection } from "./memory-attention.ts";
import { CERTAIN } from "./memory-encoder.ts";

export type Encoded = Record<"features" | "middle" | "fine", Tensor>;

export interface Mask {
  /** A square of them, at stride 4. Above 0 is the object. */
  logits: Float32Array;
  /** The IoU with the true mask, as the model predicts it. */
  overlap: number;
  pointer: Float32Array;
}

export interface Segmentation {
  masks: Mask[];
  /** Above 0 where the model thinks that the object is in view. */
  presence: number;
}

/** SAM 2.1's two networks for a single square picture, `size` across. */
export interface Segmenter {
  readonly size: number;
  readonly device: Device;
  encode(picture: Picture): Promise<Encoded>;
  segment(encoded: Encoded, prompt: Prompt): Promise<Segmentation>;
  close(): Promise<void>;
}

/** With the two that remember an object from frame to frame. */
export interface Sam2 extends Segmenter {
  recognise(encoded: Encoded, recollection: Recollection): Promise<Segmentation>;
  memorise(encoded: Encoded, logits: Float32Array, certain: boolean): Promise<Float32Array>;
}

export type OpenPart = <Output extends string>(part: Part) => Promise<Network<Output>>;

export async function openSegmenter(size: number, open: OpenPart): Promise<Segmenter> {
  const encoder = await open<keyof Encoded>("image-encoder");
  const decoder = await open<"masks" | "overlaps" | "pointers" | "presence">("mask-decoder");
  const cells = (size / MASK_STRIDE) ** 2;
  return {
    size,
    get device() {
      return encoder.device;
    },
    encode: (picture) => encoder.run(pixelsOf(picture)),
    async segment(encoded, prompt) {
      const { masks, overlaps, pointers, presence } = await decoder.run({
        ...encoded,
        ...promptInputs(prompt, size),
      });
      return {
        presence: presence.data[0]!,
        masks: Array.from({ length: MASKS }, (_, index) => ({
          logits: masks.data.slice(index * cells, (index + 1) * cells),
          overlap: overlaps.data[index]!,
          pointer: pointers.data.slice(index * WIDTH, (index + 1) * WIDTH),
        })),
      };
    },
    close: async () => void (await Promise.all([encoder.close(), decoder.close()])),
  };
}

export async function openSam2(size: number, open: OpenPart): Promise<Sam2> {
  const segmenter = await openSegmenter(size, open);
  const attention = await open<"informed">("memory-attention");
  const memoriser = await open<"map">("memory-encoder");
  const side = size / MASK_STRIDE;
  return {
    ...segmenter,
    get device() {
      return segmenter.device;
    },
    async recognise(encoded, recollection) {
      const { informed } = await attention.run({ features: encoded.features, ...memoryInputs(recollection) });
      return segmenter.segment({ ...encoded, features: informed }, []);
    },
    async memorise({ features }, logits, certain) {
      const mask = { shape: [1, 1, side, side], data: logits };
      return (await memoriser.run({ features, mask, certainty: floats([certain ? CERTAIN : 1]) })).map.data;
    },
    close: async () =>
      void (await Promise.all([segmenter, attention, memoriser].map((part) => part.close()))),
  };
}
