import { expect } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { readWeights } from "../checkpoint/read-weights.ts";
import { openSeededPass } from "../siamese/testing/reference.ts";
import { relativeError } from "../testing/relative-error.ts";
import { TRANST } from "./transt-network.ts";

testWithData("both passes give the authors' outputs", async () => {
  const recorded = await readWeights(testData("reference", "transt", "case.safetensors"));
  const templatePass = await openSeededPass("transt", TRANST.template, "templates");
  const searchPass = await openSeededPass("transt", TRANST.search, 1);
  for (const [name, template] of Object.entries({ a: "template", b: "template_b" })) {
    const { logits, boxes } = await searchPass(["search"], await templatePass([template]));
    expect(relativeError(logits.data, recorded.read(`${name}.logits`))).toBeLessThan(1e-4);
    expect(relativeError(boxes.data, recorded.read(`${name}.boxes`))).toBeLessThan(1e-4);
  }
});
