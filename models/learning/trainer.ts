import { jit, tree, valueAndGrad, type numpy as np } from "@jax-js/jax";
import type { Architecture } from "../../shared/learning/architectures.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import type { Tensor } from "../graph/tensor.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { adam } from "./adam.ts";
import type { Batch, BatchShape, View } from "./batches.ts";
import { runGraph, toArray, type Arrays } from "./differentiable.ts";
import { addHeads, EMBEDDING, type HeadOutputs } from "./heads.ts";
import { CHANNELS } from "./layout.ts";
import { FIRST_UNCERTAINTY, losses, type Targets } from "./losses.ts";
import { RECIPE } from "./recipe.ts";
import { Trainables } from "./trainables.ts";

const toArrays = (tensors: Record<string, Tensor>): Arrays =>
  Object.fromEntries(Object.entries(tensors).map(([name, tensor]) => [name, toArray(tensor)]));

/** Fresh heads, and the means to improve them. */
export function createTrainer(architecture: Architecture, { labels, identities }: BatchShape) {
  const net = new Trainables();
  function headsAlone(sampled: boolean): Graph {
    const graph = new Graph();
    const input = (name: string, ...sides: string[]) =>
      graph.input({ name, type: "float32", shape: ["views", ...sides, CHANNELS] }, CHANNELS);
    const cells = sampled ? input("cells", "cells") : input("cells", "rows", "columns");
    const objects = sampled ? input("objects", "objects") : cells;
    addHeads(architecture, net, { cells, objects, context: input("context", "places") }, labels);
    return graph;
  }

  const graph = headsAlone(true);
  net.layer("classifier", EMBEDDING, identities);
  for (const [task, start] of Object.entries(FIRST_UNCERTAINTY)) net.tensor(task, [1], () => start);

  function objective(weights: Arrays, inputs: Arrays, targets: Arrays): [np.Array, np.Array] {
    const trained = new Map([...net.tensors].map(([name, tensor]) => [tensor, weights[name]!]));
    const outputs = runGraph(graph, inputs, trained) as HeadOutputs<np.Array>;
    const { total, detection, ...parts } = losses(outputs, targets as Targets<np.Array>, {
      classifierWeight: weights["classifier.weight"]!.ref,
      classifierBias: weights["classifier.bias"]!.ref,
      detectionUncertainty: weights.detection!.ref,
      identityUncertainty: weights.identity!.ref,
    });
    tree.dispose([weights, inputs, parts]);
    return [total, detection];
  }
  const descend = jit((weights: Arrays, inputs: Arrays, targets: Arrays) =>
    valueAndGrad(objective, { hasAux: true })(weights, inputs, targets),
  );
  const updates = [...net.tensors].map(([name, tensor]) => [name, adam(tensor, RECIPE.weightDecay)] as const);

  return {
    net,

    /** Returns the detection loss before the step. The total is no guide, since its weights change. */
    step({ inputs, targets }: Batch, rate: number): number {
      const weights = toArrays(Object.fromEntries(net.tensors));
      const [[total, detection], gradients] = descend(weights, toArrays(inputs), toArrays(targets));
      total.dispose();
      for (const [name, update] of updates) update(gradients[name]!.dataSync() as Float32Array, rate);
      return detection.item();
    },

    /** Runs the heads as they are now on whole views, in native code. */
    async look(views: View[], see: (view: View, outputs: HeadOutputs<Tensor>) => void): Promise<void> {
      const session = await openSession<keyof HeadOutputs<Tensor>>(encodeOnnx(headsAlone(false)), CPU);
      try {
        for (const view of views)
          see(view, await session.run({ cells: view.features, context: view.context }));
      } finally {
        await session.close();
      }
    },
  };
}
