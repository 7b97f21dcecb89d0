import { z } from "zod";
import { ARCHITECTURES } from "../../shared/learning/architectures.ts";
import { UserError } from "../../shared/user-error.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import type { Graph } from "../graph/graph.ts";
import type { OnnxFile } from "../onnx-detector/onnx-file.ts";

const METADATA_KEY = "trackbench";
const VERSION = 1;

const settingsSchema = z.object({
  version: z.literal(VERSION),
  architecture: z.enum(ARCHITECTURES),
  /** In the order of the heat's channels. */
  labels: z.array(z.string().min(1)).min(1),
  /** What a frame is scaled to, whatever its own size. */
  pixels: z
    .number()
    .min(1)
    .max(2 ** 23),
  /** The file is in floats. These let a CPU run it in 8 bits, exactly as it was trained. */
  ranges: z
    .record(z.string(), z.object({ low: z.number(), high: z.number() }))
    .transform((ranges) => new Map(Object.entries(ranges))),
});

export type LearnedSettings = Omit<z.output<typeof settingsSchema>, "version">;

export function encodeLearned(graph: Graph, { ranges, ...settings }: LearnedSettings): Uint8Array {
  const text = JSON.stringify({ version: VERSION, ...settings, ranges: Object.fromEntries(ranges) });
  return encodeOnnx(graph, { [METADATA_KEY]: text });
}

export const isLearned = ({ metadata }: OnnxFile): boolean => metadata.has(METADATA_KEY);

export function learnedSettings({ metadata, source }: OnnxFile): LearnedSettings {
  try {
    return settingsSchema.parse(JSON.parse(metadata.get(METADATA_KEY)!));
  } catch (cause) {
    throw new UserError(
      `${source} was learned by a later Trackbench, or is damaged. Update Trackbench, or learn the model again.`,
      { cause },
    );
  }
}
