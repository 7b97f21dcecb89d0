import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { python } from "../../build/python.js";
import { inRepository } from "../../build/repository.js";
import { encodeOnnx } from "../../models/graph/encode-onnx.ts";
import type { Graph } from "../../models/graph/graph.ts";
import type { Inputs } from "../../models/runtime/session.ts";

/** The graph in eager PyTorch, in a process that waits between runs, so that they can alternate with ours. */
export async function openInPytorch(graph: Graph, inputs: Inputs) {
  const folder = await mkdtemp(join(tmpdir(), "trackbench-pytorch-"));
  const model = join(folder, "graph.onnx");
  await writeFile(model, encodeOnnx(graph));
  for (const [name, { data }] of Object.entries(inputs)) await writeFile(join(folder, name), data);
  const shapes = Object.fromEntries(Object.entries(inputs).map(([name, { shape }]) => [name, shape]));
  const script = inRepository("bench/peers/run_pytorch.py");
  const peer = spawn(python(), ["-W", "ignore", script, model, folder, JSON.stringify(shapes)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(peer, "close");
  const lines = createInterface(peer.stdout)[Symbol.asyncIterator]();
  return {
    /** Runs it once, and gives the milliseconds. */
    async time(): Promise<number> {
      peer.stdin.write("\n");
      const line = await lines.next();
      if (line.done) throw new Error("PyTorch stopped.");
      return Number(line.value);
    },
    output: async (name: string) =>
      new Float32Array(new Uint8Array(await readFile(join(folder, name))).buffer),
    async close() {
      peer.stdin.end();
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}
