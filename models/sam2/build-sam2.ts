import { toEightBit } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Scope } from "../graph/scope.ts";
import type { Weights } from "../graph/tensor.ts";
import { buildImageEncoder } from "./image-encoder.ts";
import { buildMaskDecoder } from "./mask-decoder.ts";
import { buildMemoryAttention } from "./memory-attention.ts";
import { buildMemoryEncoder } from "./memory-encoder.ts";

/** Each network, with the fewest weights that a matrix of it needs to be worth rounding to bytes. */
const PARTS = {
  "image-encoder": { build: buildImageEncoder, smallestMatrix: 9000 },
  "memory-attention": { build: buildMemoryAttention, smallestMatrix: 2 ** 16 },
  "mask-decoder": { build: buildMaskDecoder, smallestMatrix: 2 ** 18 },
  "memory-encoder": { build: buildMemoryEncoder, smallestMatrix: 2 ** 16 },
};

export type Part = keyof typeof PARTS;

/** One of SAM 2.1's networks as an ONNX file, for pictures `size` across. */
export async function buildSam2(
  weights: Weights,
  part: Part,
  size: number,
  eightBit: boolean,
): Promise<Uint8Array> {
  const graph = PARTS[part].build(new Scope(weights), size);
  // Only convolutions need calibrating, and these all stay in floats.
  return encodeOnnx(
    eightBit ? await toEightBit(graph, () => Promise.resolve([]), PARTS[part].smallestMatrix) : graph,
  );
}
