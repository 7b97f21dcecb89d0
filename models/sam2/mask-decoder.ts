import type { Box, Point } from "../../shared/box.ts";
import { Graph, type Value } from "../graph/graph.ts";
import {
  add,
  affine,
  apply,
  attend,
  concat,
  concatChannels,
  constant,
  gelu,
  multiply,
  relu,
  reshape,
  sigmoid,
  slice,
  transpose,
} from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { floats, transposed, type Tensor } from "../graph/tensor.ts";
import { FEATURE_STRIDE, head, products, SMALL_EPSILON, WIDTH } from "./layers.ts";
import { oneHot } from "./memory-attention.ts";

const HEADS = 8;
const FEED_FORWARD = 2048;
/** The first is for prompts that leave no doubt; the others are three readings of one that does. */
export const MASKS = 4;
/** What a prompt's point says, in the order of the model's embeddings. */
const KINDS = ["outside", "inside", "top left", "bottom right", "nothing"] as const;

export type Prompt = (Point & { kind: (typeof KINDS)[number] })[];

export const cornersOf = ({ x, y, width, height }: Box): Prompt => [
  { x, y, kind: "top left" },
  { x: x + width, y: y + height, kind: "bottom right" },
];

/** Points are in pixels of a picture `size` across. With none, the features must have been through memory. */
export function promptInputs(prompt: Prompt, size: number): Record<string, Tensor> {
  const nothing = { x: 0, y: 0, kind: "nothing" } as const;
  const points = [...(prompt.length > 0 ? prompt : [nothing]), nothing];
  return {
    places: floats(
      points.flatMap(({ x, y }) => [(2 * x) / size - 1, (2 * y) / size - 1]),
      [1, points.length, 2],
    ),
    kinds: {
      shape: [1, points.length, KINDS.length],
      data: oneHot(
        points.map(({ kind }) => KINDS.indexOf(kind)),
        KINDS.length,
      ),
    },
    noMemory: floats([Number(prompt.length > 0)]),
  };
}

/** Sines and cosines of places from −1 to 1, along the model's random directions. */
function waves(net: Scope, places: Value): Value {
  const directions = net.tensor("positional_embedding", [2, WIDTH / 2]);
  const angles = { ...multiply(apply("MatMul", [places, directions]), 2 * Math.PI), channels: WIDTH / 2 };
  return concatChannels([apply("Sin", [angles]), apply("Cos", [angles])], -1);
}

function promptTokens(net: Scope, places: Value, kinds: Value): Value {
  const codes = [
    ...net.tensor("point_embed.weight", [4, WIDTH]).data,
    ...net.tensor("not_a_point_embed.weight", [1, WIDTH]).data,
  ];
  const hasPlace = apply("MatMul", [
    kinds,
    floats(
      KINDS.map((kind) => Number(kind !== "nothing")),
      [KINDS.length, 1],
    ),
  ]);
  const placed = multiply(waves(net.at("shared_embedding"), places), hasPlace);
  return add(placed, apply("MatMul", [kinds, floats(codes, [KINDS.length, WIDTH])]));
}

function attention(net: Scope, query: Value, key: Value, value: Value, width = WIDTH / 2): Value {
  const project = (name: string, x: Value) => net.at(name).linear(x, width);
  const attended = attend(project("q_proj", query), project("k_proj", key), project("v_proj", value), HEADS);
  return net.at("o_proj").linear(attended, WIDTH);
}

/** The prompt's tokens and the picture's attend to each other by turns. */
function twoWay(net: Scope, prompt: Value, features: Value, positions: Value) {
  let [tokens, image] = [prompt, features];
  const lookAtImage = (layer: Scope) =>
    add(tokens, attention(layer, add(tokens, prompt), add(image, positions), image));
  for (const index of [0, 1]) {
    const layer = net.at(`layers.${index}`);
    const normalise = (nth: number, x: Value) => layer.at(`layer_norm${nth}`).layerNorm(x);
    const query = index === 0 ? tokens : add(tokens, prompt);
    const own = attention(layer.at("self_attn"), query, query, tokens, WIDTH);
    tokens = normalise(1, index === 0 ? own : add(tokens, own));
    tokens = normalise(2, lookAtImage(layer.at("cross_attn_token_to_image")));
    const hidden = relu(layer.at("mlp.proj_in").linear(tokens, FEED_FORWARD));
    tokens = normalise(3, add(tokens, layer.at("mlp.proj_out").linear(hidden, WIDTH)));
    const seen = attention(
      layer.at("cross_attn_image_to_token"),
      add(image, positions),
      add(tokens, prompt),
      tokens,
    );
    image = normalise(4, add(image, seen));
  }
  return {
    image,
    tokens: net.at("layer_norm_final_attn").layerNorm(lookAtImage(net.at("final_attn_token_to_image"))),
  };
}

/** A 2 × 2 transposed convolution: a linear layer makes each token's four children, which are then put in order. */
function doubled(net: Scope, x: Value, side: number, channels: number): Value {
  const { data } = net.tensor("weight", [x.channels, channels, 2, 2]);
  const byChild = data.map(
    (_, i) => data[i - (i % (4 * channels)) + 4 * (i % channels) + (Math.floor(i / channels) % 4)]!,
  );
  const bias = net.tensor("bias", [channels]).data;
  const children = affine(
    x,
    transposed({ shape: [x.channels, 4 * channels], data: byChild }),
    floats([...bias, ...bias, ...bias, ...bias]),
  );
  return reshape(
    transpose(reshape(children, [side, side, 2, -1]), [0, 2, 1, 3]),
    [1, -1, channels],
    channels,
  );
}

/**
 * From an encoded picture and `promptInputs` to `masks` (logits at stride 4), their predicted `overlaps` with
 * the truth, a pointer to the object in each (`pointers`), and `presence`, a logit that it is there at all.
 */
export function buildMaskDecoder(root: Scope, size: number): Graph {
  const graph = new Graph();
  const side = size / FEATURE_STRIDE;
  const input = (name: string, tokens: number | string, channels: number) =>
    graph.input({ name, type: "float32", shape: [1, tokens, channels] }, channels);
  const features = input("features", side ** 2, WIDTH);
  const [middle, fine] = [input("middle", (2 * side) ** 2, 64), input("fine", (4 * side) ** 2, 32)];
  const points = promptTokens(
    root.at("prompt_encoder"),
    input("places", "points", 2),
    input("kinds", "points", KINDS.length),
  );
  const noMemory = graph.input({ name: "noMemory", type: "float32", shape: [1] }, WIDTH);

  const net = root.at("mask_decoder");
  const learnt = (name: string, count: number) => [...net.tensor(`${name}.weight`, [count, WIDTH]).data];
  const outputs = [
    ...learnt("obj_score_token", 1),
    ...learnt("iou_token", 1),
    ...learnt("mask_tokens", MASKS),
  ];
  const prompt = concat([constant(graph, floats(outputs, [1, 2 + MASKS, WIDTH])), points], 1);
  const offset = add(
    multiply(noMemory, root.tensor("no_memory_embedding", [1, 1, WIDTH])),
    root.tensor("prompt_encoder.no_mask_embed.weight", [1, WIDTH]),
  );
  const cells = Array.from({ length: side ** 2 }, (_, cell) => [cell % side, Math.floor(cell / side)]);
  const places = floats(
    cells.flat().map((at) => (2 * at + 1) / side - 1),
    [1, side ** 2, 2],
  );
  const positions = waves(root.at("shared_image_embedding"), constant(graph, places));
  const { tokens, image } = twoWay(net.at("transformer"), prompt, add(features, offset), positions);

  const halfway = add(doubled(net.at("upscale_conv1"), image, side, 64), middle);
  const normal = gelu(net.at("upscale_layer_norm").layerNorm(halfway, SMALL_EPSILON));
  const pixels = gelu(add(doubled(net.at("upscale_conv2"), normal, 2 * side, 32), fine));
  const token = (index: number, count = 1) => slice(tokens, 1, index, index + count);
  const filters = Array.from({ length: MASKS }, (_, mask) =>
    head(net.at(`output_hypernetworks_mlps.${mask}`), token(2 + mask), 32),
  );

  graph.outputs.set("masks", products(concat(filters, 1), pixels).name);
  graph.outputs.set("overlaps", sigmoid(head(net.at("iou_prediction_head"), token(1), MASKS)).name);
  graph.outputs.set("pointers", head(root.at("object_pointer_proj"), token(2, MASKS), WIDTH).name);
  graph.outputs.set("presence", head(net.at("pred_obj_score_head"), token(0), 1).name);
  return graph;
}
