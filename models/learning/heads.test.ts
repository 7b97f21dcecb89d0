import { expect, test } from "vitest";
import { ARCHITECTURES } from "../../shared/learning/architectures.ts";
import { decodeOnnx } from "../graph/decode-onnx.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import { readOnnx } from "../onnx-detector/onnx-file.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { noise } from "../testing/model-files.ts";
import { runGraph, toArray } from "./differentiable.ts";
import { addHeads } from "./heads.ts";
import { CHANNELS } from "./layout.ts";
import { Trainables } from "./trainables.ts";

test.each(ARCHITECTURES)(
  "%s's heads give the same in training as from their ONNX file",
  async (architecture) => {
    const graph = new Graph();
    const input = (name: string) =>
      graph.input({ name, type: "float32", shape: [1, name, CHANNELS] }, CHANNELS);
    const cells = input("cells");
    addHeads(architecture, new Trainables(), { cells, objects: cells, context: input("context") }, 2);
    const inputs = { cells: noise([1, 5, CHANNELS], 2), context: noise([1, 60, CHANNELS]) };

    const file = encodeOnnx(graph);
    expect(Buffer.compare(encodeOnnx(decodeOnnx(readOnnx(file, "heads").model.graph!)), file)).toBe(0);
    const session = await openSession(file, CPU);
    const fromFile = await session.run(inputs).finally(() => session.close());
    const inTraining = runGraph(
      graph,
      { cells: toArray(inputs.cells), context: toArray(inputs.context) },
      new Map(),
    );
    expect(Object.keys(inTraining)).toEqual(["heat", "edges", "offset", "embedding"]);
    for (const [name, array] of Object.entries(inTraining)) {
      expect(array.shape).toEqual(fromFile[name]!.shape);
      const errors = [...array.dataSync()].map((value, at) => Math.abs(value - fromFile[name]!.data[at]!));
      expect(Math.max(...errors), name).toBeLessThan(1e-4);
    }
  },
);
