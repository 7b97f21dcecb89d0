import { z } from "zod";
import type { ModelInfo, ModelJob } from "../model-info.ts";
import { nothing, path } from "./call-group.ts";

export const modelCalls = {
  listModels: nothing,
  downloadModel: z.object({ id: z.string() }),
  addModel: z.object({ path }),
  removeModel: z.object({ id: z.string() }),
};

export interface ModelResults {
  listModels: { models: ModelInfo[]; defaults: Record<ModelJob, string> };
  downloadModel: void;
  addModel: ModelInfo;
  removeModel: void;
}
