import { expect, test } from "vitest";
import { describeWithData } from "../../build/testing/test-data.ts";
import { withoutValues, type Weights } from "../graph/tensor.ts";
import { recogniseMixformer } from "../mixformer/mixformer-file.ts";
import { MIXFORMER } from "../mixformer/mixformer-network.ts";
import { seededWeights, type Reference } from "../testing/seeded-weights.ts";
import { recogniseTranst } from "../transt/transt-file.ts";
import { TRANST } from "../transt/transt-network.ts";
import { buildSearchPass } from "./siamese-design.ts";

type Shape = ReturnType<Weights["shapeOf"]>;

function shapesOnly(reference: Reference, change = (_name: string, shape: Shape) => shape): Weights {
  const weights = seededWeights(reference);
  return withoutValues({
    ...weights,
    shapeOf: (name) => change(name, weights.shapeOf(name)),
  });
}

const without = (reference: Reference, part: string | RegExp) =>
  shapesOnly(reference, (name, shape) => (name.match(part) ? undefined : shape));

const attentions = (...what: Parameters<typeof buildSearchPass>) =>
  buildSearchPass(...what).operations.filter(({ type }) => type.endsWith("Attention"));

describeWithData("checkpoints", () => {
  test("each network knows its own, and no other", () => {
    const both = [shapesOnly("mixformer"), shapesOnly("transt")];
    expect(both.map(recogniseMixformer)).toEqual([true, false]);
    expect(both.map(recogniseTranst)).toEqual([false, true]);
  });

  test.each([
    ["mixformer", recogniseMixformer, "backbone.stage2.blocks.15.norm1.weight"],
    ["mixformer", recogniseMixformer, "backbone.stage2.blocks.7."],
    ["mixformer", recogniseMixformer, "score_branch.proj_v.1.bias"],
    ["transt", recogniseTranst, "featurefusion_network.encoder.layers.0.self_attn1.in_proj_weight"],
  ] as const)("a missing tensor is named (%#)", (reference, recognise, name) => {
    expect(() => recognise(without(reference, name))).toThrow(`the tensor ${name}`);
  });

  test("TransT-N2 has two fusion layers", () => {
    expect(attentions(TRANST, without("transt", /encoder\.layers\.[23]/))).toHaveLength(2 * 4);
  });

  test("MixFormer takes its depths and widths from the tensors", () => {
    const wider: Record<number, number> = { 64: 192, 192: 768, 256: 768, 384: 1024, 768: 3072, 1536: 4096 };
    const large = shapesOnly("mixformer", (name, shape) =>
      /stage1\.blocks\.[23]/.test(name) ? undefined : shape?.map((side) => wider[side] ?? side),
    );
    const heads = attentions(MIXFORMER, large).map(({ attributes }) => attributes.num_heads);
    expect(heads).toEqual([3, 12, 12, ...Array<number>(16 + 2).fill(16)]);
  });
});
