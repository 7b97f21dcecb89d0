import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { seededWeights } from "./seeded-weights.ts";

testWithData.each(["mixformer", "transt"] as const)(
  "seeded %s tensors pass the reference's checks",
  (name) => {
    const { checks } = JSON.parse(readFileSync(testData("reference", name, "tensors.json"), "utf8"));
    expect(checks).toHaveLength(3);
    for (const check of checks) {
      const values = seededWeights(name).read(check.name);
      expect([...values.subarray(0, 3)]).toEqual(check.first);
      expect(values.reduce((sum, value) => sum + value, 0)).toBeCloseTo(check.sum, 6);
    }
  },
);
