import { Graph, type Value } from "../graph/graph.ts";
import {
  add,
  affine,
  apply,
  attend,
  constant,
  gelu,
  imageNetColours,
  keepInFloat,
  reshape,
  slice,
  toMap,
  toTokens,
  transpose,
  upsample,
} from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { floats, integers } from "../graph/tensor.ts";
import {
  chained,
  FEATURE_STRIDE,
  MASK_STRIDE,
  pointwise,
  pointwiseOf,
  SMALL_EPSILON,
  WIDTH,
} from "./layers.ts";

/** Hiera tiny. Each stage after the first halves the map, and doubles the channels and the heads. */
const STAGES = [
  { blocks: 1, window: 8 },
  { blocks: 2, window: 4 },
  { blocks: 7, window: 14 },
  { blocks: 2, window: 7 },
];
const GLOBAL_BLOCKS = [5, 7, 9];
const FIRST_CHANNELS = 96;

/** Tokens [1, side², channels] as [windows, window², channels], padded with zeros where windows do not fit. */
function intoWindows(x: Value, side: number, window: number): Value {
  if (window === side) return x;
  const count = Math.ceil(side / window);
  const extra = count * window - side;
  const padded = extra
    ? apply("Pad", [reshape(x, [side, side, -1]), integers([0, 0, 0, extra, extra, 0])])
    : x;
  const grouped = transpose(reshape(padded, [count, window, count, -1]), [0, 2, 1, 3]);
  return reshape(grouped, [-1, window * window, x.channels]);
}

function outOfWindows(x: Value, side: number, window: number): Value {
  if (window === side) return x;
  const count = Math.ceil(side / window);
  let rows = transpose(reshape(x, [count, count, window, -1]), [0, 2, 1, 3]);
  if (count * window > side)
    rows = slice(slice(reshape(rows, [count * window, count * window, -1]), 0, 0, side), 1, 0, side);
  return reshape(rows, [1, -1, x.channels]);
}

/** 2 × 2 max pooling of tokens [batch, side², channels], with no change of layout. */
function halve(x: Value, side: number): Value {
  const larger = (pairs: Value, length: number) =>
    apply("ReduceMax", [reshape(pairs, [-1, 2, length])], { axes: [1] });
  return reshape(larger(larger(x, side * x.channels), x.channels), [-1, (side / 2) ** 2, x.channels]);
}

function block(net: Scope, x: Value, side: number, window: number, channels: number): Value {
  const shrink = channels / x.channels;
  const normal = net.at("layer_norm1").layerNorm(x, SMALL_EPSILON);
  const windows = intoWindows(normal, side, window);
  const weight = net.tensor("attn.qkv.weight", [3 * channels, x.channels]).data;
  const bias = net.tensor("attn.qkv.bias", [3 * channels]).data;
  const third = (values: Float32Array, part: number) =>
    values.subarray((part * values.length) / 3, ((part + 1) * values.length) / 3);
  const project = (part: number) =>
    affine(windows, floats(third(weight, part), [channels, x.channels]), floats(third(bias, part)));

  const query = shrink > 1 ? halve(project(0), window) : project(0);
  const attended = attend(query, project(1), project(2), channels / FIRST_CHANNELS);
  const change = net.at("attn.proj").linear(outOfWindows(attended, side / shrink, window / shrink));
  const mixed = add(shrink > 1 ? halve(net.at("proj").linear(normal, channels), side) : x, change);
  const hidden = net
    .at("mlp.proj_in")
    .linear(net.at("layer_norm2").layerNorm(mixed, SMALL_EPSILON), 4 * channels);
  return add(mixed, net.at("mlp.proj_out").linear(gelu(hidden), channels));
}

/** A coarse pattern stretched over the map, plus one repeated in every window. The runtime computes it once. */
function positions(net: Scope, graph: Graph, side: number): Value {
  const coarse = net.tensor("pos_embed", [1, FIRST_CHANNELS, 7, 7]);
  const stretched = graph.add("Resize", [coarse, "", "", integers([1, FIRST_CHANNELS, side, side])], {
    mode: { text: "cubic" },
  });
  const tile = constant(graph, net.tensor("pos_embed_window", [1, FIRST_CHANNELS, 8, 8]));
  const tiled = apply("Tile", [tile, integers([1, 1, side / 8, side / 8])]);
  return toTokens(add({ graph, name: stretched, channels: FIRST_CHANNELS }, tiled));
}

function hiera(net: Scope, image: Value, size: number): Value[] {
  let side = size / MASK_STRIDE;
  const patches = net
    .at("patch_embed.projection")
    .conv(image, { channels: FIRST_CHANNELS, kernel: 7, stride: 4 });
  let x = add(toTokens(keepInFloat(patches)), positions(net, image.graph, side));
  let index = 0;
  return STAGES.map(({ blocks }, stage) => {
    for (let nth = 0; nth < blocks; nth++, index++) {
      const halves = stage > 0 && nth === 0;
      const window = GLOBAL_BLOCKS.includes(index) ? side : STAGES[halves ? stage - 1 : stage]!.window;
      // A map of less than two windows is taken whole, or most of them would be padding.
      x = block(
        net.at(`blocks.${index}`),
        x,
        side,
        side < 2 * window ? side : window,
        FIRST_CHANNELS << stage,
      );
      if (halves) side /= 2;
    }
    return x;
  });
}

/** From `pixels`, RGBA bytes `size` across, to tokens at strides 16 (`features`), 8 (`middle`) and 4 (`fine`). */
export function buildImageEncoder(net: Scope, size: number): Graph {
  const graph = new Graph();
  const pixels = graph.input({ name: "pixels", type: "uint8", shape: [1, size, size, 4] }, 4);
  const stages = hiera(net.at("vision_encoder.backbone"), keepInFloat(imageNetColours(pixels)), size);
  const neck = (stage: number) => net.at(`vision_encoder.neck.convs.${3 - stage}`);

  const coarsest = toMap(pointwise(neck(3), stages[3]!, WIDTH), size / FEATURE_STRIDE / 2);
  const features = add(pointwise(neck(2), stages[2]!, WIDTH), toTokens(upsample(coarsest, 2, "nearest")));
  graph.outputs.set("features", features.name);
  for (const [stage, name] of ["fine", "middle"].entries()) {
    const narrow = pointwiseOf(net.at(`mask_decoder.conv_s${stage}`), WIDTH, 32 << stage);
    const layer = chained(pointwiseOf(neck(stage), stages[stage]!.channels, WIDTH), narrow);
    graph.outputs.set(name, affine(stages[stage]!, ...layer).name);
  }
  return graph;
}
