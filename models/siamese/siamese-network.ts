import { join } from "node:path";
import type { Device } from "../../shared/model-info.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Tensor } from "../graph/tensor.ts";
import type { FollowerOptions } from "../open-follower.ts";
import { pixelsOf } from "../pixels-of.ts";
import { openCachedSession } from "../runtime/cached-session.ts";
import { openNetwork } from "../runtime/network.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { buildSiameseModel, type Part } from "./build-siamese-model.ts";
import type { SiameseDesign } from "./siamese-design.ts";

export type Search<Output extends string> = (crop: Picture) => Promise<Record<Output, Tensor>>;

export interface SiameseNetwork<Output extends string> {
  readonly device: Device;
  /** Does the templates' share of the work, once for any number of searches. */
  lookFor(templates: readonly Picture[]): Promise<Search<Output>>;
  close(): Promise<void>;
}

/** Everything runs in floats, but for the search pass with the fast preset on a CPU. */
export async function openSiameseNetwork<Output extends string>(
  design: SiameseDesign<Output>,
  model: ModelFile,
  options: FollowerOptions,
): Promise<SiameseNetwork<Output>> {
  const open = <Names extends string>(partOn: (device: Device) => Part) =>
    openNetwork<Names>((backend) => {
      const part = partOn(backend.device);
      const path = join(options.cacheFolder, `${design.revision}-${model.sha256.slice(0, 16)}-${part}.onnx`);
      return openCachedSession(path, backend, async () =>
        buildSiameseModel(design, await readModelWeights(model), part),
      );
    }, options);

  const template = await open(() => "template");
  const search = await open<Output>(({ kind }) =>
    kind === "cpu" && options.preset === "fast" ? "search-int8" : "search",
  ).catch(async (error: unknown) => {
    await template.close();
    throw error;
  });

  return {
    get device() {
      return search.device;
    },
    async lookFor(templates) {
      const kept = await template.run(pixelsOf(...templates));
      return (crop) => search.run({ ...kept, ...pixelsOf(crop) });
    },
    async close() {
      await Promise.all([template.close(), search.close()]);
    },
  };
}
