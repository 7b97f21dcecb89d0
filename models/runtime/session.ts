import { availableParallelism } from "node:os";
import ort, { type InferenceSession } from "onnxruntime-node";
import type { Device } from "../../shared/model-info.ts";
import type { Tensor } from "../graph/tensor.ts";
import { CPU_DEVICE } from "./device.ts";

export type Inputs = Record<string, Tensor<Float32Array | Uint8Array>>;

export interface Backend {
  device: Device;
  options: InferenceSession.SessionOptions;
}

export interface Session<Output extends string = string> {
  run(inputs: Inputs): Promise<Record<Output, Tensor>>;
  close(): Promise<void>;
}

/** Failures reach the caller as exceptions, so the runtime's own log would only repeat them. */
const FATAL_ONLY = 4;
ort.env.logLevel = "fatal";
// The runtime would report each session to its maker. It reads this when the first one opens.
process.env.ORT_DISABLE_TELEMETRY = "1";

export const CPU: Backend = {
  device: CPU_DEVICE,
  options: {
    executionProviders: ["cpu"],
    intraOpNumThreads: availableParallelism(),
    extra: {
      session: { intra_op: { allow_spinning: "0" }, set_denormal_as_zero: "1" },
      // The fused kernel takes several times as long as the sum and the normalisation apart.
      optimization: { disable_specified_optimizers: "SkipLayerNormFusion" },
    },
  },
};

/** `model` is an ONNX file's path or its bytes. */
export async function openSession<Output extends string>(
  model: string | Uint8Array,
  backend: Backend,
): Promise<Session<Output>> {
  const options = { logSeverityLevel: FATAL_ONLY, ...backend.options } as const;
  const session = await (typeof model === "string"
    ? ort.InferenceSession.create(model, options)
    : ort.InferenceSession.create(model, options));
  return {
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, shape }]) => [
        name,
        data instanceof Uint8Array ? new ort.Tensor(data, shape) : new ort.Tensor(data, shape),
      ]);
      const results = await session.run(Object.fromEntries(feeds) as InferenceSession.FeedsType);
      const outputs = Object.entries(results).map(([name, { data, dims }]) => [name, { shape: dims, data }]);
      return Object.fromEntries(outputs) as Record<Output, Tensor>;
    },
    close: () => session.release(),
  };
}
