import { readFile, stat } from "node:fs/promises";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";
import { classesOfScores } from "../coco-classes.ts";
import { buildDetr, countDetrClasses } from "../detr/detr-network.ts";
import { looksLikeSafetensors, readSafetensors } from "../graph/safetensors.ts";
import { readYolox } from "../yolox/yolox-file.ts";

/** The largest YOLOX takes 400 MB. */
const MAX_BYTES = 1_000_000_000;

export async function readCandidate(path: string): Promise<Buffer<ArrayBuffer>> {
  const found = await stat(path).catch((error: unknown) => {
    throw new UserError(describeError(error), { cause: error });
  });
  if (!found.isFile()) throw new UserError(`${path} is not a file. Choose an ONNX or safetensors file.`);
  if (found.size === 0) throw new UserError(`${path} is empty. Download or copy it again.`);
  if (found.size > MAX_BYTES)
    throw new UserError(`${path} is over 1 GB, too large for a YOLOX or DETR model.`);
  return readFile(path);
}

const labels = (scores: number) => classesOfScores(scores).map(({ label }) => label);

/** Tells a file's network from its contents, whatever its name, and refuses one that could not be opened. */
export function recogniseModel(file: Buffer, path: string): Pick<ModelFile, "network" | "classes"> {
  if (!looksLikeSafetensors(file))
    return { network: "yolox", classes: labels(readYolox(file, path).classes) };
  const weights = readSafetensors(file, path);
  // Building checks every tensor.
  buildDetr(weights);
  return { network: "detr", classes: labels(countDetrClasses(weights)) };
}
