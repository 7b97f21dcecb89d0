import { UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";
import { fileBytes } from "../checkpoint/file-bytes.ts";
import { looksLikeWeights, readWeights } from "../checkpoint/read-weights.ts";
import { classesOfScores } from "../coco-classes.ts";
import { recogniseCstrack } from "../cstrack/cstrack-file.ts";
import { buildDetr, countDetrClasses } from "../detr/detr-network.ts";
import { recogniseFairmot } from "../fairmot/fairmot-file.ts";
import { withoutValues, type Weights } from "../graph/tensor.ts";
import { recogniseMixformer } from "../mixformer/mixformer-file.ts";
import { recogniseSam2 } from "../sam2/sam2-file.ts";
import { recogniseTranst } from "../transt/transt-file.ts";

type Recognised = Pick<ModelFile, "network" | "classes">;

function recogniseWeights(weights: Weights): Recognised {
  if (recogniseFairmot(weights)) return { network: "fairmot", classes: ["person"] };
  if (recogniseCstrack(weights)) return { network: "cstrack", classes: ["person"] };
  if (recogniseMixformer(weights)) return { network: "mixformer", classes: [] };
  if (recogniseTranst(weights)) return { network: "transt", classes: [] };
  if (recogniseSam2(weights)) return { network: "sam2", classes: [] };
  if (
    weights.shapeOf("model.query_position_embeddings.weight") ||
    weights.shapeOf("class_labels_classifier.bias")
  ) {
    buildDetr(weights);
    return { network: "detr", classes: classesOfScores(countDetrClasses(weights)).map(({ label }) => label) };
  }
  throw new UserError(
    `${weights.source} holds weights, but not those of FairMOT (DLA-34), CSTrack, MixFormer, TransT, SAM 2.1 or DETR. ` +
      `To use another detector, such as YOLO, export it to ONNX.`,
  );
}

/** Tells a file's network from its contents, whatever its name, and refuses one that could not be opened. */
export async function recogniseModel(path: string): Promise<Recognised> {
  const file = await fileBytes(path);
  if (looksLikeWeights(file)) return recogniseWeights(withoutValues(await readWeights(path)));
  return (await import("./recognise-onnx.ts")).recogniseOnnx(file.subarray(0, file.length), path);
}
