import { z } from "zod";
import type { ModelInfo, ModelJob } from "../model-info.ts";
import { nothing, path } from "./call-group.ts";

export const modelCalls = {
  listModels: nothing,
  downloadModel: z.object({ id: z.string() }),
  addModel: z.object({ path }),
  /** Writes a copy of a learned model, to give to someone. */
  saveModel: z.object({ id: z.string(), path, force: z.boolean().default(false) }),
  removeModel: z.object({ id: z.string() }),
};

export interface ModelResults {
  listModels: { models: ModelInfo[]; defaults: Record<ModelJob, string> };
  downloadModel: void;
  addModel: ModelInfo;
  saveModel: void;
  removeModel: void;
}
