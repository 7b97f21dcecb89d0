import type { Value } from "../graph/graph.ts";
import { add, apply, concat, constant, reshape } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import { floats, type Weights } from "../graph/tensor.ts";
import {
  channelsLast,
  convolvePatches,
  imageInput,
  patchesInput,
  shrunk,
  withOutputs,
  type JointNetwork,
} from "../joint/joint-network.ts";
import { crossCorrelation } from "./cross-correlation.ts";
import { LEVEL_WIDTH, scaleAttention } from "./scale-attention.ts";
import { leaky, unitFilters, yolov5 } from "./yolov5.ts";

export const STRIDES = [8, 16, 32];
const ANCHORS_PER_CELL = 3;
/** Logits of x, y, width, height, objectness and class. */
export const FIELDS = 6;
/** This value is no reach: it stands for YOLOv5's own formula. */
export const USUAL_REACH = 10;

/** W (M x + x) + b as (W M + W) x + b, which never forms the detection features. */
function detect(net: Scope, mixing: Value, x: Value): Value {
  const outputs = ANCHORS_PER_CELL * FIELDS;
  const [weight, bias] = net.filters(x.channels, { channels: outputs });
  const matrix = constant(x.graph, { ...weight, shape: [outputs, x.channels] });
  const mixed = add(apply("MatMul", [matrix, mixing]), matrix);
  return add(apply("MatMul", [mixed, x]), { ...bias, shape: [outputs, 1] });
}

/** How many cells wide the range of a box's centre is. Only later checkpoints say. */
const reachOf = (weights: Weights): number =>
  (weights.shapeOf("model.28.k") && weights.read("model.28.k")[0]) ?? USUAL_REACH;

/**
 * CSTrack (Liang et al., 2022). The trunk gives `logits` [anchors × fields, cells], with the cells of each stride
 * in turn, and the centres' `reach`. The head gives a cell's `embedding`.
 */
export const CSTRACK: JointNetwork = {
  trunk(weights, size) {
    const net = new Scope(weights).at("model");
    const image = imageInput(size);
    const levels = yolov5(net, image).map((map, level) => {
      const grid = shrunk(size, STRIDES[level]!);
      const { detection, identity } = crossCorrelation(net.at(24 + level), map, grid);
      const x = reshape(map, [map.channels, -1]);
      return {
        logits: detect(net.at(`28.m.${level}`), detection, x),
        identity: reshape(add(apply("MatMul", [identity, x]), x), [1, x.channels, grid.height, grid.width]),
      };
    });
    const logits = levels.map(({ logits }) => logits);
    const identities = levels.map(({ identity }) => identity);
    return withOutputs({
      logits: concat(logits, 1),
      features: channelsLast(scaleAttention(net.at(27), identities)),
      reach: constant(image.graph, floats([reachOf(weights)])),
    });
  },

  heads(weights) {
    const net = new Scope(weights).at("model.27.node");
    const channels = STRIDES.length * LEVEL_WIDTH;
    const hidden = convolvePatches(patchesInput(channels), unitFilters(net.at(1), channels, LEVEL_WIDTH, 3));
    return withOutputs({
      embedding: convolvePatches(leaky(hidden), net.at(2).filters(LEVEL_WIDTH, { channels: 512 })),
    });
  },
};
