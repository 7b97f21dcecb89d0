import type { Value } from "../graph/graph.ts";
import { add, affine, attend, constant, keepInFloat, relu, sigmoid, toTokens } from "../graph/operators.ts";
import { resNet50 } from "../graph/resnet.ts";
import type { Scope } from "../graph/scope.ts";
import { sinePositions } from "../graph/sine-positions.ts";
import { floats } from "../graph/tensor.ts";
import type { SiameseDesign } from "../siamese/siamese-design.ts";

const TEMPLATE_SIDE = 128;
const SEARCH_SIDE = 256;
const STRIDE = 8;
const HEADS = 8;
const STAGES = [{ blocks: 3 }, { blocks: 4, stride: 2 }, { blocks: 6, dilation: 2 }];
/** Along each side of the search crop. */
export const CELLS = SEARCH_SIDE / STRIDE;

/** Positions are added to queries and keys in every layer, and never to values. */
interface Tokens {
  content: Value;
  position: Value;
}

/** The checkpoint numbers each layer's template half 1, and its search half 2. */
type Half = 1 | 2;

const placed = (content: Value, side: number): Tokens => ({
  content,
  position: constant(content.graph, sinePositions(side / STRIDE, side / STRIDE, content.channels)),
});

function features(net: Scope, crop: Value, side: number): Tokens {
  const projection = net.at("input_proj");
  const map = resNet50(net.at("backbone.0.body"), crop, STAGES);
  return placed(toTokens(keepInFloat(projection.conv(map, { channels: projection.width }))), side);
}

function attention(net: Scope, from: Tokens, to: Tokens): Value {
  const width = from.content.channels;
  const weights = net.tensor("in_proj_weight", [3 * width, width]).data;
  const biases = net.tensor("in_proj_bias", [3 * width]).data;
  function project(third: number, x: Value): Value {
    const weight = weights.subarray(third * width ** 2, (third + 1) * width ** 2);
    return affine(
      x,
      floats(weight, [width, width]),
      floats(biases.subarray(third * width, (third + 1) * width)),
    );
  }
  const query = project(0, add(from.content, from.position));
  const key = project(1, add(to.content, to.position));
  return net.at("out_proj").linear(attend(query, key, project(2, to.content), HEADS));
}

const addAndNorm = (norm: Scope, x: Tokens, update: Value): Tokens => ({
  ...x,
  content: norm.layerNorm(add(x.content, update)),
});

/** Ego-context augment: each branch attends to itself. */
const egoContext = (layer: Scope, half: Half, x: Tokens): Tokens =>
  addAndNorm(layer.at(`norm${half}1`), x, attention(layer.at(`self_attn${half}`), x, x));

/** Cross-feature augment: one branch attends to the other. The decoder's has no half. */
function crossFeature(layer: Scope, half: Half | "", x: Tokens, other: Tokens): Tokens {
  const [first, second] = half ? [`norm${half}2`, `norm${half}3`] : ["norm1", "norm2"];
  x = addAndNorm(layer.at(first), x, attention(layer.at(`multihead_attn${half}`), x, other));
  const widen = layer.at(`linear${half}1`);
  const hidden = relu(widen.linear(x.content, widen.width));
  return addAndNorm(layer.at(second), x, layer.at(`linear${half}2`).linear(hidden, x.content.channels));
}

const fusionLayers = (net: Scope) =>
  net.at("featurefusion_network.encoder.layers").layers("norm11.weight", "norm23.weight");

/** All that comes before the template first meets the search crop. */
const templatePass = (net: Scope, crop: Value) => ({
  template: egoContext(fusionLayers(net)[0]!, 1, features(net, crop, TEMPLATE_SIDE)).content,
});

function searchPass(net: Scope, crop: Value) {
  let search = features(net, crop, SEARCH_SIDE);
  const { channels } = search.content;
  const shape = [1, (TEMPLATE_SIDE / STRIDE) ** 2, channels];
  const kept = crop.graph.input({ name: "template", type: "float32", shape }, channels);
  let template = placed(kept, TEMPLATE_SIDE);
  for (const [depth, layer] of fusionLayers(net).entries()) {
    if (depth > 0) template = egoContext(layer, 1, template);
    search = egoContext(layer, 2, search);
    [template, search] = [crossFeature(layer, 1, template, search), crossFeature(layer, 2, search, template)];
  }
  const decoder = net.at("featurefusion_network.decoder");
  const fused = decoder
    .at("norm")
    .layerNorm(crossFeature(decoder.at("layers.0"), "", search, template).content);
  return {
    logits: net.at("class_embed.layers").perceptron(fused, 2),
    boxes: sigmoid(net.at("bbox_embed.layers").perceptron(fused, 4)),
  };
}

/**
 * TransT (Chen et al., 2021). For each cell it gives `logits` for the object and the background, and `boxes`:
 * centre and size as shares of the search crop.
 */
export const TRANST: SiameseDesign<"logits" | "boxes"> = {
  revision: "transt-2",
  template: { side: TEMPLATE_SIDE, build: templatePass },
  search: { side: SEARCH_SIDE, build: searchPass },
};
