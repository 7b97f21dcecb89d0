import type { Architecture } from "../../shared/learning/architectures.ts";
import { POOLED, positionsNormalised } from "../cstrack/cross-correlation.ts";
import { boost, meanAndMax } from "../cstrack/scale-attention.ts";
import type { Value } from "../graph/graph.ts";
import {
  add,
  apply,
  concatChannels,
  constant,
  leakyRelu,
  multiply,
  relu,
  sliceChannels,
  softmax,
  transpose,
} from "../graph/operators.ts";
import { SCALES } from "./layout.ts";
import type { Trainables, Start } from "./trainables.ts";
import { RECIPE } from "./recipe.ts";

export const EMBEDDING = 32;
/** The width of each of the identity branch's scales. */
const SCALE_WIDTH = 32;
/** Log odds of one in ten. */
const HEAT_BIAS = -2.19;

/** Features with the channels last. Each place is judged by itself, so training can take a sample of them. */
export interface HeadInputs {
  cells: Value;
  /** The cells whose identity is asked. */
  objects: Value;
  /** [pictures, places, channels] */
  context: Value;
}

export type HeadOutputs<T> = {
  /** For each label, the log odds that an object's centre is in this cell. */
  heat: T;
  /** From the centre to the left, top, right and bottom edges, in pixels. */
  edges: T;
  /** From the cell's top left corner to the centre, in cells. */
  offset: T;
  /** Not yet of unit length. */
  embedding: T;
};

type Heads = (net: Trainables, inputs: HeadInputs, labels: number) => HeadOutputs<Value>;

const hidden = (net: Trainables, name: string, x: Value, width = RECIPE.width) =>
  relu(net.linear(name, x, width));

function detection(labels: number, output: (name: string, channels: number, start: Start) => Value) {
  const gain = 0.1;
  return {
    heat: output("heat", labels, { gain, bias: HEAT_BIAS }),
    edges: apply("Exp", [output("edges", 4, { gain, bias: Math.log(RECIPE.objectSide / 2) })]),
    offset: output("offset", 2, { gain, bias: 0.5 }),
  };
}

/** FairMOT (Zhang et al., 2021): detection and identity are equal branches on the same features. */
const fairmot: Heads = (net, { cells, objects }, labels) => {
  const shared = hidden(net, "detection", cells);
  return {
    ...detection(labels, (name, channels, start) => net.linear(name, shared, channels, start)),
    embedding: net.linear("embedding", hidden(net, "identity", objects, 2 * EMBEDDING), EMBEDDING),
  };
};

/** For each task, the matrix M of CSTrack's cross-correlation, turned so that its features are x M + x. */
function crossCorrelation(net: Trainables, context: Value): Record<"detection" | "identity", Value> {
  const places = POOLED.width * POOLED.height;
  const turned = (x: Value) => transpose(x, [0, 2, 1]);
  // Unscaled, the products are so large that the softmax passes no gradient back.
  const describe = (task: string) =>
    multiply(positionsNormalised(turned(net.linear(task, context, context.channels))), places ** -0.25);
  const [first, second] = [describe("describe.detection"), describe("describe.identity")];
  function mix(task: string, own: Value, other: Value): Value {
    const share = net.tensor(`share.${task}`, [1], () => 0.5);
    const correlate = (rows: Value) => softmax(apply("MatMul", [own, turned(rows)]));
    const [self, cross] = [correlate(own), correlate(other)];
    return turned(add(multiply(add(self, multiply(cross, -1)), share), cross));
  }
  return { detection: mix("detection", first, second), identity: mix("identity", second, first) };
}

/** CSTrack's scale-aware attention: a gate on each scale at each place, then one on each channel. */
function scaleAttention(net: Trainables, identity: Value, { objects, context }: HeadInputs): Value {
  function attended(features: Value): Value {
    let start = 0;
    const scales = SCALES.map((channels, index) => {
      const scale = sliceChannels(features, start, (start += channels), -1);
      const x = hidden(net, `scale${index}`, scale, SCALE_WIDTH);
      return boost(x, net.linear(`scale${index}.gate`, meanAndMax(x, -1), 1));
    });
    return concatChannels(scales, -1);
  }
  const everywhere = attended(context);
  const logits = (summary: string) => {
    const squeezed = net.linear("squeeze", apply(summary, [everywhere], { axes: [1] }), SCALE_WIDTH);
    return net.linear("excite", leakyRelu(squeezed, 0.3), everywhere.channels);
  };
  const gated = boost(attended(objects), add(logits("ReduceMean"), logits("ReduceMax")));
  return concatChannels([gated, identity], -1);
}

/** CSTrack (Liang et al., 2022): the branches share a layer, and each takes its own mixture of its channels. */
const cstrack: Heads = (net, inputs, labels) => {
  const neck = (x: Value) => hidden(net, "neck", x);
  const cells = neck(inputs.cells);
  const objects = inputs.objects === inputs.cells ? cells : neck(inputs.objects);
  const mixing = crossCorrelation(net, neck(inputs.context));
  const identity = add(apply("MatMul", [objects, mixing.identity]), objects);
  return {
    // (x M + x) W as x (M W + W), which never forms the detection features.
    ...detection(labels, (name, channels, start) => {
      const [weight, bias] = net.layer(name, cells.channels, channels, start);
      const matrix = constant(cells.graph, weight);
      const mixed = add(apply("MatMul", [mixing.detection, matrix]), matrix);
      return { ...add(apply("MatMul", [cells, mixed]), bias), channels };
    }),
    embedding: net.linear("embedding", scaleAttention(net, identity, inputs), EMBEDDING),
  };
};

/** Adds the heads to the inputs' graph, as its only outputs. That graph serves training and the file alike. */
export function addHeads(architecture: Architecture, ...given: Parameters<Heads>): void {
  const { graph } = given[1].cells;
  graph.outputs.clear();
  for (const [name, value] of Object.entries({ ...{ fairmot, cstrack }[architecture](...given) }))
    graph.outputs.set(name, value.name);
}
