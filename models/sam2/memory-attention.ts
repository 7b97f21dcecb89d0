import { Graph, type Value } from "../graph/graph.ts";
import { add, affine, apply, concat, multiply, relu, reshape, softmax } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { sinePositions } from "../graph/sine-positions.ts";
import { floats, integers, type Tensor } from "../graph/tensor.ts";
import { chained, FEATURE_STRIDE, linearOf, MEMORY_WIDTH, products, WIDTH } from "./layers.ts";

const LAYERS = 4;
const FEED_FORWARD = 2048;
/** Slots 0 to 5 are for recent frames, newest first. The last is for keyframes. */
const SLOTS = 7;
export const KEYFRAME_SLOT = SLOTS - 1;
export const OLDEST_AGE = 15;
const POINTER_TOKENS = WIDTH / MEMORY_WIDTH;

export function oneHot(choices: readonly number[], count: number): Float32Array {
  const data = new Float32Array(choices.length * count);
  for (const [row, choice] of choices.entries()) data[row * count + choice] = 1;
  return data;
}

function stacked(parts: readonly Float32Array[], width: number): Tensor {
  const size = parts[0]!.length;
  const data = new Float32Array(parts.length * size);
  for (const [index, part] of parts.entries()) data.set(part, index * size);
  return { shape: [parts.length, size / width, width], data };
}

export interface Recollection {
  maps: { map: Float32Array; slot: number }[];
  pointers: { pointer: Float32Array; age: number }[];
}

export const memoryInputs = ({ maps, pointers }: Recollection): Record<string, Tensor> => ({
  maps: stacked(
    maps.map(({ map }) => map),
    MEMORY_WIDTH,
  ),
  slots: {
    shape: [maps.length, 1, SLOTS],
    data: oneHot(
      maps.map(({ slot }) => slot),
      SLOTS,
    ),
  },
  pointers: stacked(
    pointers.map(({ pointer }) => pointer),
    MEMORY_WIDTH,
  ),
  ages: {
    shape: [pointers.length, 1, OLDEST_AGE + 1],
    data: oneHot(
      pointers.map(({ age }) => age),
      OLDEST_AGE + 1,
    ),
  },
});

/** For each age, sines and then cosines. */
function ageWaves(): Tensor {
  const half = WIDTH / 2;
  const data = new Float32Array((OLDEST_AGE + 1) * WIDTH).map((_, i) => {
    const angle = Math.floor(i / WIDTH) / OLDEST_AGE / 10_000 ** (((i % half) & ~1) / half);
    return i % WIDTH < half ? Math.sin(angle) : Math.cos(angle);
  });
  return { shape: [OLDEST_AGE + 1, WIDTH], data };
}

/** Turns each pair of channels by an angle: half of them by the cell's column, and half by its row. */
function rotation(graph: Graph, side: number): (tokens: Value) => Value {
  const [pairs, perAxis] = [WIDTH / 2, WIDTH / 4];
  const angles = Array.from({ length: side * side * pairs }, (_, i) => {
    const [cell, pair] = [Math.floor(i / pairs), i % pairs];
    return (pair < perAxis ? cell % side : Math.floor(cell / side)) / 10_000 ** ((pair % perAxis) / perAxis);
  });
  const waves = [Math.cos, Math.sin].map((wave) =>
    graph.constant(floats(angles.map(wave), [side * side, pairs])),
  );
  return (tokens) => ({
    ...tokens,
    name: graph.add("com.microsoft.RotaryEmbedding", [tokens.name, integers([0]), ...waves], {
      interleaved: 1,
      num_heads: 1,
    }),
  });
}

/**
 * Attention with one head. Its weights sum to 1, so the values can be projected afterwards, by one layer that
 * also does the output projection's work.
 */
function attendOnce(net: Scope, query: Value, keys: Value, values: Value): Value {
  const scores = products(multiply(query, WIDTH ** -0.5), keys);
  const layer = chained(
    linearOf(net.at("v_proj"), values.channels, WIDTH),
    linearOf(net.at("o_proj"), WIDTH, WIDTH),
  );
  return affine(apply("MatMul", [softmax(scores), values]), ...layer);
}

/** From `features` and `memoryInputs` to features that know the object, as `informed`. */
export function buildMemoryAttention(root: Scope, size: number): Graph {
  const graph = new Graph();
  const side = size / FEATURE_STRIDE;
  const input = (name: string, count: number | string, tokens: number, channels: number) =>
    graph.input({ name, type: "float32", shape: [count, tokens, channels] }, channels);
  const features = input("features", 1, side * side, WIDTH);
  const [maps, slots] = [
    input("maps", "mapCount", side * side, MEMORY_WIDTH),
    input("slots", "mapCount", 1, SLOTS),
  ];
  const pointers = input("pointers", "pointerCount", POINTER_TOKENS, MEMORY_WIDTH);
  const ages = input("ages", "pointerCount", 1, OLDEST_AGE + 1);

  const slotCodes = root.tensor("memory_temporal_positional_encoding", [SLOTS, 1, 1, MEMORY_WIDTH]);
  const placedMaps = add(
    add(maps, sinePositions(side, side, MEMORY_WIDTH)),
    apply("MatMul", [slots, { ...slotCodes, shape: [SLOTS, MEMORY_WIDTH] }]),
  );
  const waves = { ...apply("MatMul", [ages, ageWaves()]), channels: WIDTH };
  const agedPointers = add(
    pointers,
    root.at("temporal_positional_encoding_projection_layer").linear(waves, MEMORY_WIDTH),
  );
  const joined = (...parts: Value[]) =>
    concat(
      parts.map((part) => reshape(part, [1, -1, part.channels])),
      1,
    );
  const values = joined(maps, pointers);
  const rotate = rotation(graph, side);

  const net = root.at("memory_attention");
  const positions = sinePositions(side, side, WIDTH);
  let x = add(features, { ...positions, data: positions.data.map((value) => 0.1 * value) });
  for (let index = 0; index < LAYERS; index++) {
    const layer = net.at(`layers.${index}`);
    const [own, cross] = [layer.at("self_attn"), layer.at("cross_attn_image")];
    const normal = layer.at("layer_norm1").layerNorm(x);
    x = add(
      x,
      attendOnce(
        own,
        rotate(own.at("q_proj").linear(normal)),
        rotate(own.at("k_proj").linear(normal)),
        normal,
      ),
    );

    const query = rotate(cross.at("q_proj").linear(layer.at("layer_norm2").layerNorm(x)));
    const keyOf = (tokens: Value) => cross.at("k_proj").linear(tokens, WIDTH);
    x = add(x, attendOnce(cross, query, joined(rotate(keyOf(placedMaps)), keyOf(agedPointers)), values));

    const hidden = relu(layer.at("linear1").linear(layer.at("layer_norm3").layerNorm(x), FEED_FORWARD));
    x = add(x, layer.at("linear2").linear(hidden, WIDTH));
  }
  graph.outputs.set("informed", net.at("layer_norm").layerNorm(x).name);
  return graph;
}
