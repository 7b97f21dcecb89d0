import type { Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { POOLED } from "../cstrack/cross-correlation.ts";
import { measureRanges, type Ranges } from "../graph/eight-bit.ts";
import { Graph, type Value } from "../graph/graph.ts";
import {
  add,
  apply,
  concatChannels,
  imageNetColours,
  multiply,
  slidingWindow,
  toTokens,
  transpose,
  upsample,
} from "../graph/operators.ts";
import { resNet18 } from "../graph/resnet.ts";
import { Scope } from "../graph/scope.ts";
import { floats, integers, type Tensor, type Weights } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";
import { runOnEach } from "../runtime/run-on-each.ts";
import { CHANNELS } from "./layout.ts";

/** Keeps channels that hardly vary in these pictures from being blown up into noise. */
const SHARED_DEVIATION = 0.1;

/** The frozen part of a learned model. Heads may be added to its graph. */
export interface Trunk {
  graph: Graph;
  /** [1, rows, columns, channels], each channel standardised on the user's pictures. */
  features: Value;
  /** [1, places, channels]: the same on a coarse grid over the whole picture. */
  context: Value;
  /** For running it in 8 bits. */
  ranges: Ranges;
}

const averaged = (map: Value, side: number) => apply("AveragePool", [map], slidingWindow(side, side, 0));

function coarse(map: Value, { width, height }: Size): Value {
  const inputs = [averaged(map, 4).name, "", "", integers([1, map.channels, height, width])];
  return toTokens({ ...map, name: map.graph.add("Resize", inputs, { mode: { text: "linear" } }) });
}

/** Gains and offsets that give each channel a mean of 0 and a deviation near 1. */
function standardisation(maps: Tensor[]): [gains: Tensor, offsets: Tensor] {
  const [sums, squares] = [new Float64Array(CHANNELS), new Float64Array(CHANNELS)];
  let cells = 0;
  for (const { data } of maps) {
    const length = data.length / CHANNELS;
    cells += length;
    for (let channel = 0; channel < CHANNELS; channel++)
      for (const value of data.subarray(channel * length, (channel + 1) * length)) {
        sums[channel]! += value;
        squares[channel]! += value * value;
      }
  }
  const means = sums.map((sum) => sum / cells);
  const deviations = squares.map((sum, at) => Math.sqrt(Math.max(sum / cells - means[at]! ** 2, 0)));
  const floor = (SHARED_DEVIATION * deviations.reduce((sum, one) => sum + one)) / CHANNELS || 1;
  const gains = deviations.map((deviation) => 1 / (deviation + floor));
  return [floats(gains), floats(gains.map((gain, at) => -gain * means[at]!))];
}

/** ResNet-18's first three stages, joined at the middle one's stride and measured on typical pictures. */
export async function buildTrunk(weights: Weights, typical: Picture[]): Promise<Trunk> {
  const graph = new Graph();
  const pixels = graph.input({ name: "pixels", type: "uint8", shape: [1, "height", "width", 4] }, 4);
  const [fine, middle, wide] = resNet18(new Scope(weights), imageNetColours(pixels));
  const joined = concatChannels([averaged(fine!, 2), middle!, upsample(wide!, 2, "linear")]);

  let maps: Tensor[] = [];
  const ranges = await measureRanges(graph, async (probe) => {
    probe.outputs.set("joined", joined.name);
    const results = await runOnEach(
      probe,
      typical.map((picture) => pixelsOf(picture)),
    );
    maps = results.map((result) => result.joined!);
    return results;
  });
  const [gains, offsets] = standardisation(maps);
  const standard = (tokens: Value) => add(multiply(tokens, gains), offsets);
  const features = standard(transpose(joined, [0, 2, 3, 1]));
  return { graph, features, context: standard(coarse(joined, POOLED)), ranges };
}
