import type { Device } from "../../shared/model-info.ts";
import type { Picture } from "../../shared/video.ts";
import { floats, type Tensor } from "../graph/tensor.ts";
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

/** SAM 2.1's four networks, on square pictures `size` across. */
export interface Sam2 {
  readonly size: number;
  readonly device: Device;
  encode(picture: Picture): Promise<Encoded>;
  segment(encoded: Encoded, prompt: Prompt): Promise<Segmentation>;
  recognise(encoded: Encoded, recollection: Recollection): Promise<Segmentation>;
  memorise(encoded: Encoded, logits: Float32Array, certain: boolean): Promise<Float32Array>;
  close(): Promise<void>;
}

export async function openSam2(
  size: number,
  open: <Output extends string>(part: Part) => Promise<Network<Output>>,
): Promise<Sam2> {
  const encoder = await open<keyof Encoded>("image-encoder");
  const decoder = await open<"masks" | "overlaps" | "pointers" | "presence">("mask-decoder");
  const attention = await open<"informed">("memory-attention");
  const memoriser = await open<"map">("memory-encoder");
  const side = size / MASK_STRIDE;

  async function segment(encoded: Encoded, prompt: Prompt): Promise<Segmentation> {
    const { masks, overlaps, pointers, presence } = await decoder.run({
      ...encoded,
      ...promptInputs(prompt, size),
    });
    return {
      presence: presence.data[0]!,
      masks: Array.from({ length: MASKS }, (_, index) => ({
        logits: masks.data.slice(index * side * side, (index + 1) * side * side),
        overlap: overlaps.data[index]!,
        pointer: pointers.data.slice(index * WIDTH, (index + 1) * WIDTH),
      })),
    };
  }

  return {
    size,
    get device() {
      return encoder.device;
    },
    encode: ({ data }) => encoder.run({ pixels: { shape: [1, size, size, 4], data } }),
    segment,
    async recognise(encoded, recollection) {
      const { informed } = await attention.run({ features: encoded.features, ...memoryInputs(recollection) });
      return segment({ ...encoded, features: informed }, []);
    },
    async memorise({ features }, logits, certain) {
      const mask = { shape: [1, 1, side, side], data: logits };
      return (await memoriser.run({ features, mask, certainty: floats([certain ? CERTAIN : 1]) })).map.data;
    },
    async close() {
      await Promise.all([encoder, decoder, attention, memoriser].map((network) => network.close()));
    },
  };
}
