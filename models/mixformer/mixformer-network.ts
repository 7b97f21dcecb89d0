import type { Value } from "../graph/graph.ts";
import { concat, reshape, sigmoid, slice } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import type { SiameseDesign } from "../siamese/siamese-design.ts";
import { backbone, joinKeyValues, STRIDE, type KeyValues } from "./mixformer-backbone.ts";
import { cornerMaps, expectedCorners, precisePool, scoreLogit, scoreMemory } from "./mixformer-heads.ts";

const TEMPLATE_SIDE = 128;
const SEARCH_SIDE = 320;
const CELLS = SEARCH_SIDE / STRIDE;

/** Of one template. */
const tokensAt = (stride: number) => (TEMPLATE_SIDE / stride) ** 2;

/**
 * Templates attend only to each other, so their keys and values hold until one of them changes. They are
 * packed into one row for each template, because a GPU spends most of a millisecond on each separate input.
 */
function templatePass(net: Scope, templates: Value) {
  const rows: Value[] = [];
  function keep(own: KeyValues, stride: number): KeyValues {
    for (const part of [own.key, own.value]) rows.push(reshape(part, [-1, tokensAt(stride) * part.channels]));
    return own;
  }
  const tokens = backbone(net.at("backbone"), templates, TEMPLATE_SIDE, keep);
  keep(scoreMemory(net.at("score_branch"), 1, tokens), STRIDE);
  return { template: concat(rows, 1) };
}

/** Reads keys and values back, in the order in which they were packed. */
function unpacking(packed: Value) {
  let end = 0;
  function next(stride: number, channels: number): Value {
    const start = end;
    end += tokensAt(stride) * channels;
    return reshape(slice(packed, 1, start, end), [1, -1, channels], channels);
  }
  return (stride: number, channels: number): KeyValues => ({
    key: next(stride, channels),
    value: next(stride, channels),
  });
}

/** The search crop attends to the templates and to itself. */
export function searchLayers(net: Scope, search: Value) {
  const unpack = unpacking(
    search.graph.input({ name: "template", type: "float32", shape: ["templates", "packed"] }, 0),
  );
  const features = backbone(net.at("backbone"), search, SEARCH_SIDE, (own, stride) =>
    joinKeyValues(unpack(stride, own.key.channels), own),
  );
  const maps = cornerMaps(net.at("box_head"), features, CELLS);
  const corners = expectedCorners(maps, CELLS);
  const pooled = precisePool(features, corners, CELLS);
  const { key, value } = unpack(STRIDE, features.channels);
  const first = (tokens: Value) => slice(tokens, 1, 0, tokensAt(STRIDE));
  const logit = scoreLogit(net.at("score_branch"), pooled, { key: first(key), value: first(value) });
  return { features, maps, corners, pooled, logit };
}

function searchPass(net: Scope, search: Value) {
  const { corners, logit } = searchLayers(net, search);
  return { corners, score: sigmoid(logit) };
}

/** MixFormer (Cui et al., 2022), with the corner head and the score prediction module. */
export const MIXFORMER: SiameseDesign<"corners" | "score"> = {
  revision: "mixformer-2",
  template: { side: TEMPLATE_SIDE, build: templatePass },
  search: { side: SEARCH_SIDE, build: searchPass },
};
