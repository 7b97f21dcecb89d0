import { createHash } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { FrameSource, Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Graph } from "../graph/graph.ts";
import type { Weights } from "../graph/tensor.ts";
import type { DetectorOptions } from "../open-detector.ts";
import { readablePictures } from "../readable-pictures.ts";
import { openCachedSession } from "../runtime/cached-session.ts";
import type { Backend, Session } from "../runtime/session.ts";
import { readModelWeights } from "../store/read-model-file.ts";
import { INPUT_SIZE, type JointNetwork } from "./joint-network.ts";
import { letterbox } from "./letterbox.ts";

/** The same frames for every range of a video. */
async function typicalFrames(video: FrameSource): Promise<Picture[]> {
  const reads = [1, 2].map((third) => video.read(Math.ceil((third * video.info.frames) / 3)));
  return (await readablePictures(reads)).map((picture) => letterbox(picture, INPUT_SIZE));
}

const hashOf = (pictures: Picture[]) =>
  pictures
    .reduce((hash, { data }) => hash.update(data), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);

/** Opens a network's two graphs from files in the cache whose names start with `name`. */
export function jointSessions(
  name: string,
  network: JointNetwork,
  model: ModelFile,
  options: DetectorOptions,
) {
  const { video, preset, cacheFolder } = options;
  let trunkName = "";

  const openGraph = (file: string, backend: Backend, build: (weights: Weights) => Graph | Promise<Graph>) =>
    openCachedSession(join(cacheFolder, `${file}.onnx`), backend, async () => {
      const { encodeOnnx } = await import("../graph/encode-onnx.ts");
      return encodeOnnx(await build(await readModelWeights(model)));
    });

  async function openTrunk(backend: Backend): Promise<Session> {
    const { kind } = backend.device;
    if (kind === "gpu" || preset !== "fast") {
      trunkName = `${name}-${kind}`;
      return openGraph(trunkName, backend, (weights) => network.trunk(weights, { ...INPUT_SIZE, kind }));
    }
    const frames = await typicalFrames(video);
    trunkName = `${name}-int8-${hashOf(frames)}`;
    return openGraph(trunkName, backend, async (weights) => {
      // Each video has its own 8-bit trunk, and only the latest is worth its room.
      for (const file of await readdir(cacheFolder).catch(() => []))
        if (file.startsWith(`${name}-int8-`)) await rm(join(cacheFolder, file)).catch(() => undefined);
      return (await import("./eight-bit-trunk.ts")).buildEightBitTrunk(network, weights, frames);
    });
  }

  /** One session, which runs the heads when it is given patches. */
  async function open(backend: Backend): Promise<Session> {
    const trunk = await openTrunk(backend);
    const heads = await openGraph(`${name}-heads`, backend, network.heads).catch(async (error: unknown) => {
      await trunk.close();
      throw error;
    });
    return {
      run: (inputs) => ("patches" in inputs ? heads : trunk).run(inputs),
      close: () => trunk.close().finally(() => heads.close()),
    };
  }

  return { open, trunkName: () => trunkName };
}
