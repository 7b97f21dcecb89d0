import ort from "onnxruntime-node";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import { apply, slidingWindow } from "../graph/operators.ts";
import { countOf, type Tensor } from "../graph/tensor.ts";
import { CPU, openSession, type Backend, type Session } from "./session.ts";

const COREML_USE_ML_PROGRAM = 0x10;

/** The best first. CUDA works only where its libraries were installed. */
const GPUS: Record<string, Backend> = {
  cuda: { device: { kind: "gpu", name: "CUDA" }, options: { executionProviders: ["cuda"] } },
  webgpu: { device: { kind: "gpu", name: "WebGPU" }, options: { executionProviders: ["webgpu"] } },
  dml: {
    device: { kind: "gpu", name: "DirectML" },
    options: { executionProviders: ["dml"], enableMemPattern: false },
  },
  coreml: {
    device: { kind: "gpu", name: "CoreML" },
    options: { executionProviders: [{ name: "coreml", coreMlFlags: COREML_USE_ML_PROGRAM }] },
  },
};

const ONE_CORE: Backend = { ...CPU, options: { ...CPU.options, intraOpNumThreads: 1 } };
const CHANNELS = 64;
/** The trial takes one core about 25 ms at this size. */
const FULL_SIDE = 64;
/** A software device would take many seconds over that, and fails even at this size. */
const SMALL_SIDE = 8;

const ripples = (shape: number[], height: number): Tensor => ({
  shape,
  data: new Float32Array(countOf(shape)).map((_, i) => height * Math.sin(i * i)),
});

function trialNetwork(): Uint8Array {
  const graph = new Graph();
  const filters = ripples([CHANNELS, CHANNELS, 3, 3], 0.06);
  let x = graph.input({ name: "x", type: "float32", shape: [1, CHANNELS, "side", "side"] }, CHANNELS);
  for (let layer = 0; layer < 8; layer++) x = apply("Conv", [x, filters], slidingWindow(3, 1));
  graph.outputs.set("y", x.name);
  return encodeOnnx(graph);
}

/** The first run, which compiles shaders, is not timed. */
async function trial(session: Session<"y">, side: number) {
  const inputs = { x: ripples([1, CHANNELS, side, side], 1) };
  const result = (await session.run(inputs)).y.data;
  let milliseconds = Infinity;
  for (let run = 0; run < 2; run++) {
    const start = performance.now();
    await session.run(inputs);
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  return { result, milliseconds };
}

async function withTrialSession<Result>(backend: Backend, work: (session: Session<"y">) => Promise<Result>) {
  const session = await openSession<"y">(trialNetwork(), backend);
  return work(session).finally(() => session.close());
}

/**
 * The runtime does not say which adapter it took, and accepts one drawn in software, such as Windows' WARP.
 * So a GPU has to prove itself: the CPU's answer, faster than one core gives it. One that was asked for may
 * be busy with other work, and need only show that it is not software.
 */
const provesItself = (backend: Backend, isAskedFor: boolean): Promise<boolean> =>
  withTrialSession(backend, async (gpu) => {
    const expected = await withTrialSession(ONE_CORE, (cpu) => trial(cpu, FULL_SIDE));
    if ((await trial(gpu, SMALL_SIDE)).milliseconds > expected.milliseconds) return false;
    const { result, milliseconds } = await trial(gpu, FULL_SIDE);
    const agrees = expected.result.every((value, i) => Math.abs(value - result[i]!) < 0.05);
    return agrees && (isAskedFor || milliseconds < expected.milliseconds);
  }).catch(() => false);

export async function firstWorkingGpu(isAskedFor: boolean): Promise<Backend | undefined> {
  // Vulkan's loader, from 1.3.234 on, then leaves out llvmpipe and SwiftShader.
  process.env.VK_LOADER_DRIVERS_DISABLE ??= "*lvp*,*swiftshader*";
  const builtIn = ort.listSupportedBackends().map(({ name }) => name);
  for (const [name, backend] of Object.entries(GPUS))
    if (builtIn.includes(name) && (await provesItself(backend, isAskedFor))) return backend;
  return undefined;
}
