import type { ModelFile } from "../catalogue.ts";
import { fileBytes } from "../checkpoint/file-bytes.ts";
import { looksLikeWeights, readWeights } from "../checkpoint/read-weights.ts";
import { classesOfScores } from "../coco-classes.ts";
import { buildDetr, countDetrClasses } from "../detr/detr-network.ts";
import { readYolox } from "../yolox/yolox-file.ts";

const labels = (scores: number) => classesOfScores(scores).map(({ label }) => label);

/** Tells a file's network from its contents, whatever its name, and refuses one that could not be opened. */
export async function recogniseModel(path: string): Promise<Pick<ModelFile, "network" | "classes">> {
  const file = await fileBytes(path);
  if (!looksLikeWeights(file))
    return { network: "yolox", classes: labels(readYolox(file.subarray(0, file.length), path).classes) };
  const weights = await readWeights(path);
  // Building checks every tensor.
  buildDetr(weights);
  return { network: "detr", classes: labels(countDetrClasses(weights)) };
}
