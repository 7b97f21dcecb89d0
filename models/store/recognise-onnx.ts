import type { ModelFile } from "../catalogue.ts";
import { isLearned, learnedSettings } from "../learning/learned-file.ts";
import { classNames } from "../onnx-detector/class-names.ts";
import { findLayout } from "../onnx-detector/find-layout.ts";
import { readOnnx, showPorts } from "../onnx-detector/onnx-file.ts";

const VITTRACK_INPUTS = "template float [1, 3, 128, 128], search float [1, 3, 256, 256]";

export async function recogniseOnnx(
  bytes: Buffer,
  path: string,
): Promise<Pick<ModelFile, "network" | "classes">> {
  const file = readOnnx(bytes, path);
  if (isLearned(file)) return { network: "learned", classes: learnedSettings(file).labels };
  const outputs = file.outputs.map(({ name }) => name).join();
  if (showPorts(file.inputs) === VITTRACK_INPUTS && outputs === "output1,output2,output3")
    return { network: "vittrack", classes: [] };
  return { network: "onnx", classes: await classNames(findLayout(file)) };
}
