import type { Box, Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { toUnitLength } from "../../shared/linking/embeddings.ts";
import type { Tensor } from "../graph/tensor.ts";
import { unletterbox } from "./letterbox.ts";

export type Outputs = Record<string, Tensor>;

/** What a network made of one letterboxed picture. */
export interface Response {
  input: Size;
  maps: Outputs;
  /** Each head's values, in a row for each of these cells of the features. */
  headsAt: (cells: number[]) => Promise<Outputs>;
}

/** In the network's pixels. */
export interface Found extends Box {
  score: number;
  embedding: Float32Array;
}

/** The objects that score above the threshold, best first. */
export type Decode = (response: Response, threshold: number) => Promise<Found[]>;

export function toDetection(found: Found, input: Size, video: Size): Detection {
  const embedding = toUnitLength(found.embedding.slice());
  return { ...unletterbox(found, input, video), score: found.score, label: "person", embedding };
}
