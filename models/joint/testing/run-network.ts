import { permuted } from "../../graph/filters.ts";
import type { Graph } from "../../graph/graph.ts";
import { transposed, type Tensor, type Weights } from "../../graph/tensor.ts";
import { runOnEach } from "../../runtime/run-on-each.ts";
import type { Inputs } from "../../runtime/session.ts";
import type { Outputs } from "../decode.ts";
import { patchesAt, type JointNetwork, type Target } from "../joint-network.ts";

export const runOnce = async (graph: Graph, inputs: Inputs): Promise<Outputs> =>
  (await runOnEach(graph, [inputs]))[0]!;

/** The trunk's maps, and each head as [channels, cells], for planes of any values from 0 to 1. */
export async function runEverywhere(
  network: JointNetwork,
  weights: Weights,
  image: Tensor,
  kind: Target["kind"] = "cpu",
) {
  const [, , height = 0, width = 0] = image.shape;
  const trunk = network.trunk(weights, { width, height, kind });
  trunk.inputs[0]!.type = "float32";
  const planes = new Float32Array(4 * width * height);
  planes.set(image.data.map((value) => 255 * value));
  const pixels = permuted({ shape: [1, 4, height, width], data: planes }, [0, 2, 3, 1]);
  const maps = await runOnce(trunk, { pixels });

  const [, rows = 0, columns = 0] = maps.features!.shape;
  const patches = patchesAt(maps.features!, [...Array(rows * columns).keys()]);
  const heads = await runOnce(network.heads(weights), { patches });
  for (const [name, head] of Object.entries(heads)) maps[name] = transposed(head);
  return maps;
}
