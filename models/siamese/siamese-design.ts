import { Graph, type Value } from "../graph/graph.ts";
import { imageNetColours } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import type { Weights } from "../graph/tensor.ts";

/** Some of a network's work, on square crops. */
export interface Pass<Output extends string = string> {
  side: number;
  /** `crops` is [count, 3, side, side], with ImageNet's colours. */
  build: (net: Scope, crops: Value) => Record<Output, Value>;
}

/**
 * A network that finds a template's object in a search crop, split so that the template's share is done once.
 * The output of the template pass is an input of the search pass, under the same name.
 */
export interface SiameseDesign<Output extends string> {
  /** Raise its number with any change to the graphs, so that cached ones are not used. */
  revision: string;
  template: Pass<"template">;
  search: Pass<Output>;
}

function buildPass({ side, build }: Pass, weights: Weights, count: number | string): Graph {
  const graph = new Graph();
  const pixels = graph.input({ name: "pixels", type: "uint8", shape: [count, side, side, 4] }, 4);
  for (const [name, value] of Object.entries(build(new Scope(weights), imageNetColours(pixels))))
    graph.outputs.set(name, value.name);
  return graph;
}

export const buildTemplatePass = ({ template }: SiameseDesign<string>, weights: Weights): Graph =>
  buildPass(template, weights, "templates");

export const buildSearchPass = ({ search }: SiameseDesign<string>, weights: Weights): Graph =>
  buildPass(search, weights, 1);
