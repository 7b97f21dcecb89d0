import { filtersOf } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import { add, apply } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import { floats, type Weights } from "../graph/tensor.ts";
import {
  channelsLast,
  convolvePatches,
  imageInput,
  patchesInput,
  reshape,
  shrunk,
  withOutputs,
  type JointNetwork,
} from "../joint/joint-network.ts";
import { crossCorrelation } from "./cross-correlation.ts";
import { LEVEL_WIDTH, scaleAttention } from "./scale-attention.ts";
import { leaky, unitFilters, yolov5 } from "./yolov5.ts";

export const STRIDES = [8, 16, 32];
export const ANCHORS_PER_CELL = 3;
/** Logits of x, y, width, height, objectness and class. */
export const FIELDS = 6;

/** W (M x + x) + b as (W M + W) x + b, which never forms the detection features. */
function detect(net: Scope, mixing: Value, x: Value): Value {
  const outputs = ANCHORS_PER_CELL * FIELDS;
  const { weight, bias } = filtersOf(net, [outputs, x.channels, 1, 1]);
  const matrix = { ...x, name: x.graph.constant({ ...weight, shape: [outputs, x.channels] }) };
  const mixed = add(apply("MatMul", [matrix, mixing]), matrix);
  return add(apply("MatMul", [mixed, x]), { ...bias, shape: [outputs, 1] });
}

/** How many cells wide the range of a centre is. Only later checkpoints say, and 10 there means the usual 2. */
function reachOf(weights: Weights): number {
  const [reach = 10] = weights.shapeOf("model.28.k") ? weights.read("model.28.k") : [];
  return reach === 10 ? 2 : reach;
}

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
      const x = reshape(map, [map.channels, -1], map.channels);
      return {
        logits: detect(net.at(`28.m.${level}`), detection, x),
        identity: reshape(add(apply("MatMul", [identity, x]), x), [1, x.channels, grid.height, grid.width]),
      };
    });
    const [first, ...others] = levels.map(({ logits }) => logits);
    const identities = levels.map(({ identity }) => identity);
    return withOutputs({
      logits: joinChannels(first!, ...others),
      features: channelsLast(scaleAttention(net.at(27), identities)),
      reach: { ...image, name: image.graph.constant(floats([reachOf(weights)])) },
    });
  },

  heads(weights) {
    const net = new Scope(weights).at("model.27.node");
    const channels = STRIDES.length * LEVEL_WIDTH;
    const hidden = convolvePatches(
      patchesInput(channels),
      unitFilters(net.at(1), [LEVEL_WIDTH, channels, 3, 3]),
    );
    return withOutputs({
      embedding: convolvePatches(leaky(hidden), filtersOf(net.at(2), [512, LEVEL_WIDTH, 1, 1])),
    });
  },
};
