import type { Value } from "../graph/graph.ts";
import { sigmoid, slice } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { fromTemplate, type SiameseDesign } from "../siamese/siamese-design.ts";
import { backbone, joinKeyValues, STRIDE, type KeyValues } from "./mixformer-backbone.ts";
import { cornerMaps, expectedCorners, precisePool, scoreLogit, scoreMemory } from "./mixformer-heads.ts";

const TEMPLATE_SIDE = 128;
const SEARCH_SIDE = 320;
const TEMPLATE_TOKENS = (TEMPLATE_SIDE / STRIDE) ** 2;
const CELLS = SEARCH_SIDE / STRIDE;

/** Templates attend only to each other, so their keys and values hold until one of them changes. */
function templatePass(net: Scope, templates: Value): Record<string, Value> {
  const kept: Record<string, Value> = {};
  function keep(own: KeyValues, name: string): KeyValues {
    kept[`${name}.key`] = own.key;
    kept[`${name}.value`] = own.value;
    return own;
  }
  const tokens = backbone(net.at("backbone"), templates, TEMPLATE_SIDE, keep);
  keep(scoreMemory(net.at("score_branch"), 1, slice(tokens, 1, 0, TEMPLATE_TOKENS)), "score");
  return kept;
}

/** The search crop attends to the templates and to itself. */
function searchPass(net: Scope, search: Value) {
  const kept = (name: string, tokens: number | string, channels: number): KeyValues => ({
    key: fromTemplate(search.graph, `${name}.key`, tokens, channels),
    value: fromTemplate(search.graph, `${name}.value`, tokens, channels),
  });
  const features = backbone(net.at("backbone"), search, SEARCH_SIDE, (own, block) =>
    joinKeyValues(kept(block, `${block}.tokens`, own.key.channels), own),
  );
  const corners = expectedCorners(cornerMaps(net.at("box_head"), features, CELLS), CELLS);
  const template = kept("score", TEMPLATE_TOKENS, features.channels);
  const logit = scoreLogit(net.at("score_branch"), precisePool(features, corners, CELLS), template);
  return { corners, score: sigmoid(logit) };
}

/** MixFormer (Cui et al., 2022), with the corner head and the score prediction module. */
export const MIXFORMER: SiameseDesign<"corners" | "score"> = {
  revision: "mixformer-1",
  template: { side: TEMPLATE_SIDE, build: templatePass },
  search: { side: SEARCH_SIDE, build: searchPass },
};
