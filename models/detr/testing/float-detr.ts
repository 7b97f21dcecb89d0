import { onTestFinished } from "vitest";
import { CPU, openSession } from "../../runtime/session.ts";
import { publishedDetr } from "../../testing/model-files.ts";
import { buildDetrModel } from "../build-detr-model.ts";

/** The network as a GPU runs it, but on the CPU. It is closed when the calling test ends. */
export async function openFloatDetr() {
  const model = await buildDetrModel(await publishedDetr(), "float32");
  const session = await openSession<"logits" | "boxes">(model, CPU);
  onTestFinished(() => session.close());
  return session;
}
