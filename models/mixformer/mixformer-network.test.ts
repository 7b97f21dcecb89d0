import { expect } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { readWeights } from "../checkpoint/read-weights.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { Graph } from "../graph/graph.ts";
import { constant } from "../graph/operators.ts";
import { Scope } from "../graph/scope.ts";
import { floats, transposed, type Tensor } from "../graph/tensor.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { largestDifference, openSeededPass } from "../siamese/testing/reference.ts";
import { relativeError } from "../testing/relative-error.ts";
import { seededWeights } from "../testing/seeded-weights.ts";
import { precisePool, scoreLogit, scoreMemory } from "./mixformer-heads.ts";
import { MIXFORMER, searchLayers } from "./mixformer-network.ts";

const readCase = () => readWeights(testData("reference", "mixformer", "case.safetensors"));

const everyThirteenthToken = ({ shape, data }: Tensor) =>
  data.filter((_, i) => Math.floor(i / shape.at(-1)!) % 13 === 0);

const asTokens = (map: Float32Array, cells: number) =>
  floats(transposed(floats(map, [384, cells])).data, [1, cells, 384]);

function expectPooled(pooled: Tensor, expected: Float32Array, tolerance: number): void {
  if (expected.some(Boolean))
    expect(relativeError(pooled.data, asTokens(expected, 16).data)).toBeLessThan(tolerance);
  else expect(pooled.data.every((value) => value === 0)).toBe(true);
}

testWithData("both passes give the authors' outputs, for any number of templates", async () => {
  const recorded = await readCase();
  const templatePass = await openSeededPass("mixformer", MIXFORMER.template, "templates");
  const searchPass = await openSeededPass("mixformer", { ...MIXFORMER.search, build: searchLayers }, 1);
  for (const [name, online, search] of [
    ["online1", 1, "search"],
    ["online2", 2, "search"],
    ["online3", 3, "search"],
    ["inverted", 2, "search_b"],
  ] as const) {
    const expected = (tensor: string) => recorded.read(`${name}.${tensor}`);
    const kept = await templatePass(["template", "online0", "online1", "online2"].slice(0, 1 + online));
    const { features, maps, corners, pooled, logit } = await searchPass([search], kept);
    expect(relativeError(everyThirteenthToken(features), expected("search_features.sub"))).toBeLessThan(1e-4);
    expect(relativeError(maps.data.subarray(0, 400), expected("tl_map"))).toBeLessThan(1e-4);
    expect(relativeError(maps.data.subarray(400), expected("br_map"))).toBeLessThan(1e-4);
    expect(largestDifference(corners.data, expected("box_xyxy"))).toBeLessThan(5e-5);
    expectPooled(pooled, expected("roi"), 5e-4);
    expect(largestDifference(logit.data, expected("score_logit"))).toBeLessThan(3e-4);
  }
});

testWithData("tiny, outlying and inverted boxes are pooled and scored as the authors do", async () => {
  const recorded = await readCase();
  const net = new Scope(seededWeights("mixformer")).at("score_branch");
  const graph = new Graph();
  const tokens = (name: string, cells: number) => constant(graph, asTokens(recorded.read(name), cells));
  const corners = graph.input({ name: "corners", type: "float32", shape: [2, 2] }, 2);
  const pooled = precisePool(tokens("debug.search_features", 400), corners, 20);
  const logit = scoreLogit(net, pooled, scoreMemory(net, 1, tokens("debug.template_features", 64)));
  graph.outputs.set("pooled", pooled.name).set("logit", logit.name);
  const session = await openSession<"pooled" | "logit">(encodeOnnx(graph), CPU);
  for (let box = 0; box < 6; box++) {
    const given = (name: string, size: number) =>
      recorded.read(`given.${name}`).subarray(box * size, (box + 1) * size);
    const result = await session.run({ corners: floats(given("boxes_xyxy", 4), [2, 2]) });
    expectPooled(result.pooled, given("roi", 384 * 16), 1e-4);
    expect(largestDifference(result.logit.data, given("score_logit", 1))).toBeLessThan(3e-4);
  }
  await session.close();
});
