import { statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { CATALOGUE, type ResolvedModel } from "../../models/catalogue.ts";
import { detrInputSize } from "../../models/detr/detr-input-size.ts";
import { MOTION_EFFORT } from "../../models/motion/motion-effort.ts";
import { CPU_DEVICE } from "../../models/runtime/device.ts";
import { area } from "../../shared/box.ts";
import { detectionRate, strideOf } from "../../shared/linking/detection-rate.ts";
import type { Device, Preset } from "../../shared/model-info.ts";
import { UserError } from "../../shared/user-error.ts";
import type { VideoInfo } from "../../shared/video.ts";
import { homePath } from "../home.ts";
import { modelStore } from "../model-store.ts";
import { writeWhole } from "../write-whole.ts";
import { mostTiles } from "./tiles.ts";

/** All that the time of a run depends on. */
export interface Workload {
  model: Pick<ResolvedModel, "id" | "network"> & { bytes: number };
  video: VideoInfo;
  frames: number;
  preset: Preset;
  device: Device;
}

const START_SECONDS = 1.5;
/** A shorter run is mostly start-up, and says little of the pace. */
const SHORTEST_TELLING_SECONDS = 3;

/** Seconds on two cores with AVX2. The first guess scales these, and each run then corrects the scale. */
const DECODE_A_PIXEL = 4e-9;
const BESIDES_THE_NETWORK = 0.006;
const DETR_A_PIXEL = 0.65e-6;
const MOTION_A_PIXEL = 20e-9;
/** Detectors' work grows about as their files do. */
const ONNX_A_BYTE = 3.5e-9;
const USUAL_ONNX_INPUT = { width: 640, height: 640 };
const OTHER_NETWORKS: Record<string, number> = { fairmot: 1.2, cstrack: 1.3 };
const LEARNED = 0.2;
const GPU_GAIN = 15;

function lookOf({ model, video, preset }: Workload): { rate: number; seconds: number } {
  if (model.network === "motion") {
    const { mostPixels, framesPerSecond } = MOTION_EFFORT[preset];
    return { rate: framesPerSecond, seconds: MOTION_A_PIXEL * Math.min(area(video), mostPixels) };
  }
  const rate = detectionRate(preset, video.fps);
  if (model.network !== "detr" && model.network !== "onnx")
    return { rate, seconds: OTHER_NETWORKS[model.network] ?? LEARNED };
  const input = model.network === "detr" ? detrInputSize(video, preset) : USUAL_ONNX_INPUT;
  const view = model.network === "detr" ? DETR_A_PIXEL * area(input) : ONNX_A_BYTE * model.bytes;
  // How many tiles a frame needs shows only when it is looked at.
  return { rate, seconds: view * (1 + 0.7 * mostTiles(preset, video, input)) };
}

function firstGuess(workload: Workload): number {
  const { video, frames, device } = workload;
  const { rate, seconds } = lookOf(workload);
  const coresGain = workload.model.network === "motion" ? 1 : (availableParallelism() / 2) ** 0.6;
  const look = BESIDES_THE_NETWORK + seconds / (device.kind === "gpu" ? GPU_GAIN : coresGain);
  return frames * ((DECODE_A_PIXEL * area(video)) / coresGain + look / strideOf(video.fps, rate));
}

/** For each model and device, the time that each preset last took over its first guess. The latest comes last. */
const paces = z.array(z.object({ setup: z.string(), preset: z.string(), ratio: z.number().positive() }));
const pacesPath = () => homePath("cache", "paces.json");
const setupOf = ({ model, device }: Workload) => `${model.id} ${device.name}`;

const readPaces = () =>
  readFile(pacesPath(), "utf8")
    .then((text) => paces.parse(JSON.parse(text)))
    .catch(() => []);

/** `measured` tells whether this model has run on this computer. */
export async function expectedTime(workload: Workload): Promise<{ seconds: number; measured: boolean }> {
  const known = (await readPaces()).filter(({ setup }) => setup === setupOf(workload));
  const pace = known.find(({ preset }) => preset === workload.preset) ?? known.at(-1);
  return { seconds: START_SECONDS + firstGuess(workload) * (pace?.ratio ?? 1), measured: pace !== undefined };
}

/** For a model of the store's list, which need not be downloaded yet. */
export async function expectedTimes(id: string, video: VideoInfo, frames: number, usual: Device) {
  const store = await modelStore();
  const listed = CATALOGUE.find((entry) => entry.id === id);
  if (!listed && !(await store.list()).some((model) => model.id === id))
    throw new UserError(`There is no model called ${id}.`);
  const model = listed ?? weighed((await store.resolve(id)).model);
  const device = model.network === "motion" ? CPU_DEVICE : usual;
  const timeOf = (preset: Preset) => expectedTime({ model, video, frames, preset, device });
  const [fast, balanced, best] = [await timeOf("fast"), await timeOf("balanced"), await timeOf("best")];
  return {
    seconds: { fast: fast.seconds, balanced: balanced.seconds, best: best.seconds },
    measured: best.measured,
  };
}

export const weighed = (model: ResolvedModel): Workload["model"] => ({
  ...model,
  bytes: "path" in model ? (statSync(model.path, { throwIfNoEntry: false })?.size ?? 0) : 0,
});

/** Never fails, since it only improves a later estimate. */
export async function rememberTime(workload: Workload, seconds: number): Promise<void> {
  if (seconds < SHORTEST_TELLING_SECONDS) return;
  const pace = { setup: setupOf(workload), preset: workload.preset, ratio: seconds / firstGuess(workload) };
  const others = (await readPaces()).filter(
    ({ setup, preset }) => setup !== pace.setup || preset !== pace.preset,
  );
  await writeWhole(pacesPath(), true, (draft) => writeFile(draft, JSON.stringify([...others, pace]))).catch(
    () => undefined,
  );
}
