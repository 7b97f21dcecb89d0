import ort from "onnxruntime-node";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import { apply, slidingWindow } from "../graph/operators.ts";
import { countOf, type Tensor } from "../graph/tensor.ts";
import { CPU, openSession, type Backend } from "./session.ts";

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
const MAP = [1, CHANNELS, 64, 64];

const ripples = (shape: number[], height: number): Tensor => ({
  shape,
  data: new Float32Array(countOf(shape)).map((_, i) => height * Math.sin(i * i)),
});

/** Eight convolutions: about 20 ms on one core. */
function trialNetwork(): Uint8Array {
  const graph = new Graph();
  const filters = ripples([CHANNELS, CHANNELS, 3, 3], 0.06);
  let x = graph.input({ name: "x", type: "float32", shape: MAP }, CHANNELS);
  for (let layer = 0; layer < 8; layer++) x = apply("Conv", [x, filters], slidingWindow(3, 1));
  graph.outputs.set("y", x.name);
  return encodeOnnx(graph);
}

async function trial(backend: Backend): Promise<{ result: Float32Array; milliseconds: number }> {
  const session = await openSession<"y">(trialNetwork(), backend);
  try {
    const inputs = { x: ripples(MAP, 1) };
    const result = (await session.run(inputs)).y.data;
    let milliseconds = Infinity;
    for (let run = 0; run < 2; run++) {
      const start = performance.now();
      await session.run(inputs);
      milliseconds = Math.min(milliseconds, performance.now() - start);
    }
    return { result, milliseconds };
  } finally {
    await session.close();
  }
}

/**
 * The runtime does not say which adapter it took, and would accept one drawn in software (llvmpipe,
 * SwiftShader, WARP). So a GPU has to prove itself: the CPU's answer, faster than one core gives it.
 */
export async function firstWorkingGpu(candidates = builtInGpus()): Promise<Backend | undefined> {
  let expected;
  for (const backend of candidates) {
    const found = await trial(backend).catch(() => undefined);
    if (!found) continue;
    const { result, milliseconds } = (expected ??= await trial(ONE_CORE));
    const agrees = result.every((value, i) => Math.abs(value - found.result[i]!) < 0.05);
    if (agrees && found.milliseconds < milliseconds) return backend;
  }
  return undefined;
}

function builtInGpus(): Backend[] {
  const builtIn = ort.listSupportedBackends().map(({ name }) => name);
  return Object.entries(GPUS).flatMap(([name, backend]) => (builtIn.includes(name) ? [backend] : []));
}
