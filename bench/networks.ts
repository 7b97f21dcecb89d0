import { availableParallelism } from "node:os";
import { encodeOnnx } from "../models/graph/encode-onnx.ts";
import { CPU, openSession } from "../models/runtime/session.ts";
import { relativeError } from "../models/testing/relative-error.ts";
import { DETECTING } from "./networks/detecting.ts";
import { FOLLOWING } from "./networks/following.ts";
import type { NetworkCase } from "./networks/network-case.ts";
import { openInPytorch } from "./peers/pytorch.ts";
import { timed } from "./timing.ts";

const CASES: NetworkCase[] = [...DETECTING, ...FOLLOWING];
const ROUNDS = 9;

/** The three take turns, so that each meets the same disturbances, and each one's best time counts. */
async function measure(network: NetworkCase) {
  const { inputs, ...graphs } = await network.prepare();
  const pytorch = await openInPytorch(graphs.peer ?? graphs.float, inputs);
  const float = await openSession(encodeOnnx(graphs.float), CPU);
  const fast = await openSession(encodeOnnx(graphs.fast), CPU);
  const best = { pytorch: Infinity, float: Infinity, fast: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    best.pytorch = Math.min(best.pytorch, await pytorch.time());
    best.float = Math.min(best.float, await timed(() => float.run(inputs)));
    best.fast = Math.min(best.fast, await timed(() => fast.run(inputs)));
  }
  const outputs = Object.entries(await float.run(inputs));
  const errors = await Promise.all(
    outputs.map(async ([name, { data }]) => relativeError(data, await pytorch.output(name))),
  );
  await Promise.all([pytorch.close(), float.close(), fast.close()]);
  const against = (time: number) => `${time.toFixed(0)} (${(best.pytorch / time).toFixed(2)}×)`;
  return {
    PyTorch: best.pytorch.toFixed(0),
    Float: against(best.float),
    "8-bit": against(best.fast),
    "Float differs by": Math.max(...errors).toExponential(0),
  };
}

/** `NETWORKS=transt,cstrack` measures only those. */
export default async function (): Promise<void> {
  const only = process.env.NETWORKS?.toLowerCase().split(",");
  const rows: Record<string, unknown> = {};
  for (const network of CASES.filter(({ title }) => !only || only.includes(title.toLowerCase())))
    rows[network.title] = await measure(network);
  console.log(`Milliseconds a frame on ${availableParallelism()} cores, the best of ${ROUNDS}:`);
  console.table(rows);
}
