import { writeFile } from "node:fs/promises";
import type { modelCalls } from "../../shared/calls/models.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { modelStore } from "../model-store.ts";
import { writeWhole } from "../write-whole.ts";

export const modelHandlers = ({ jobs }: EngineParts): Handlers<typeof modelCalls> => ({
  async listModels() {
    const store = await modelStore();
    const defaults = {
      detect: store.defaultId("detect"),
      follow: store.defaultId("follow"),
      learn: store.defaultId("learn"),
    };
    return { models: await store.list(), defaults };
  },
  downloadModel: ({ id }) =>
    jobs.run("download", async ({ report, signal }) => {
      await (await modelStore()).download(id, { onProgress: report, signal });
    }),
  addModel: async ({ path }) => (await modelStore()).add(path),
  async saveModel({ id, path, force }) {
    const file = await (await modelStore()).readLearned(id);
    await writeWhole(path, force, (draft) => writeFile(draft, file));
  },
  removeModel: async ({ id }) => (await modelStore()).remove(id),
});
