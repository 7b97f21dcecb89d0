import type { Picture } from "../../shared/video.ts";
import { Graph, type Value } from "../graph/graph.ts";
import { add, attend, constant, imageNetColours, relu, sigmoid, toTokens } from "../graph/operators.ts";
import { resNet50 } from "../graph/resnet.ts";
import { Scope } from "../graph/scope.ts";
import { sinePositions } from "../graph/sine-positions.ts";
import type { Weights } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";

const WIDTH = 256;
const HEADS = 8;
const LAYERS = 6;
const HIDDEN = 2048;
const STRIDE = 32;

/** Positions are added to queries and keys in every layer, and never to values. */
interface Tokens {
  content: Value;
  position: Value;
}

function attention(net: Scope, name: string, from: Tokens, to: Tokens): Value {
  const query = net.at(`${name}.q_proj`).linear(add(from.content, from.position));
  const key = net.at(`${name}.k_proj`).linear(add(to.content, to.position));
  const value = net.at(`${name}.v_proj`).linear(to.content);
  const update = net.at(`${name}.out_proj`).linear(attend(query, key, value, HEADS));
  return net.at(`${name}_layer_norm`).layerNorm(add(from.content, update));
}

function feedForward(net: Scope, x: Value): Value {
  const update = net.at("fc2").linear(relu(net.at("fc1").linear(x, HIDDEN)), WIDTH);
  return net.at("final_layer_norm").layerNorm(add(x, update));
}

function encoder(net: Scope, image: Tokens): Tokens {
  for (let index = 0; index < LAYERS; index++) {
    const layer = net.at(`layers.${index}`);
    image = { ...image, content: feedForward(layer, attention(layer, "self_attn", image, image)) };
  }
  return image;
}

function decoder(net: Scope, objects: Tokens, image: Tokens): Value {
  for (let index = 0; index < LAYERS; index++) {
    const layer = net.at(`layers.${index}`);
    objects = { ...objects, content: attention(layer, "self_attn", objects, objects) };
    objects = { ...objects, content: feedForward(layer, attention(layer, "encoder_attn", objects, image)) };
  }
  return net.at("layernorm").layerNorm(objects.content);
}

function objectQueries(net: Scope, graph: Graph): Tokens {
  const [queries = 0] = net.shapeOf("weight");
  const tokens = (data: Float32Array) => constant(graph, { shape: [1, queries, WIDTH], data });
  const embeddings = net.tensor("weight", [queries, WIDTH]).data;
  return { content: tokens(new Float32Array(embeddings.length)), position: tokens(embeddings) };
}

/** The number of classes, not counting "no object". */
export const countDetrClasses = (weights: Weights): number =>
  (new Scope(weights).shapeOf("class_labels_classifier.bias")[0] ?? 0) - 1;

/**
 * DETR (Carion et al., 2020) for pictures of any size. It gives `logits` [1, queries, classes + 1] and
 * `boxes` [1, queries, 4]: centre and size as shares of the picture.
 */
export function buildDetr(weights: Weights): Graph {
  const net = new Scope(weights);
  const graph = new Graph();
  const pixels = graph.input({ name: "pixels", type: "uint8", shape: [1, "height", "width", 4] }, 4);
  const position = graph.input({ name: "positions", type: "float32", shape: [1, "cells", WIDTH] }, WIDTH);

  const features = resNet50(net.at("model.backbone.conv_encoder.model"), imageNetColours(pixels));
  const content = toTokens(net.at("model.input_projection").conv(features, { channels: WIDTH }));
  const image = encoder(net.at("model.encoder"), { content, position });
  const queries = objectQueries(net.at("model.query_position_embeddings"), graph);
  const objects = decoder(net.at("model.decoder"), queries, image);

  graph.outputs.set("boxes", sigmoid(net.at("bbox_predictor.layers").perceptron(objects, 4)).name);
  const logits = net.at("class_labels_classifier").linear(objects, countDetrClasses(weights) + 1);
  graph.outputs.set("logits", logits.name);
  return graph;
}

export const detrInputs = (picture: Picture) => ({
  ...pixelsOf(picture),
  positions: sinePositions(Math.ceil(picture.height / STRIDE), Math.ceil(picture.width / STRIDE), WIDTH),
});
