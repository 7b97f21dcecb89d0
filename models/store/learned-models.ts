import { createHash } from "node:crypto";
import { join } from "node:path";
import type { ModelInfo } from "../../shared/model-info.ts";
import { UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";
import { addedModels, freeId, saveAddedModel } from "./added-models.ts";
import { withFileLock } from "./file-lock.ts";
import { piecesOf, readModelFile } from "./read-model-file.ts";

/** A learned model answers to the name that it was given, as well as to the ID that was made of it. */
export const isLearnedAs = ({ network, title }: ModelFile, name: string): boolean =>
  network === "learned" && title === name;

export interface LearnedModel {
  name: string;
  labels: string[];
  /** The project's path. */
  taughtBy: string;
  file: Uint8Array;
}

/** The store's part in learning. */
export function learnedModels(folder: string, list: () => Promise<ModelInfo[]>) {
  /** The ID that a model of this name would get. It may be another learned model's, and no other's. */
  async function learnedId(name: string): Promise<string> {
    const id = freeId(name, []);
    const holder = (await list()).find((model) => model.id === id && !model.learned);
    if (holder) throw new UserError(`The name ${name} belongs to the model ${holder.title}. Choose another.`);
    return id;
  }

  /** Replaces what the same project taught under this name. Any other model of the name is kept under a new one. */
  const saveLearned = ({ name, labels, taughtBy, file }: LearnedModel) =>
    withFileLock(join(folder, "added"), async () => {
      const id = await learnedId(name);
      const earlier = (await addedModels(folder)).find((model) => model.id === id);
      let movedTo: string | undefined;
      if (earlier && earlier.taughtBy !== taughtBy) {
        const { path, ...record } = earlier;
        movedTo = freeId(
          id,
          (await list()).map((model) => model.id),
        );
        await saveAddedModel(folder, { ...record, id: movedTo, title: movedTo }, piecesOf(path));
      }
      const sha256 = createHash("sha256").update(file).digest("hex");
      const record = { id, title: name, network: "learned", classes: labels, sha256, taughtBy } as const;
      return { model: await saveAddedModel(folder, record, file), movedTo };
    });

  async function readLearned(name: string): Promise<Buffer> {
    const learned = (await addedModels(folder)).filter(({ network }) => network === "learned");
    const model = learned.find((one) => one.id === name || isLearnedAs(one, name));
    if (!model)
      throw new UserError(`No learned model is called ${name}. See them with: trackbench models list`);
    return readModelFile(model);
  }

  return { learnedId, saveLearned, readLearned };
}
