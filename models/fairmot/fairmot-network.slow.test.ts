import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { errorAgainst } from "../joint/testing/reference.ts";
import { runEverywhere } from "../joint/testing/run-network.ts";
import { seededTensor, seededWeights } from "../testing/seeded-weights.ts";
import { FAIRMOT } from "./fairmot-network.ts";

const AUTHORS_NAMES = { heat: "hm", edges: "wh", offset: "reg", embedding: "id" };

testWithData.for([
  { prefix: "out", width: 288, height: 160, kind: "cpu" },
  { prefix: "out", width: 288, height: 160, kind: "gpu" },
  { prefix: "full", width: 1088, height: 608, kind: "cpu" },
] as const)(
  "the $kind graph gives the authors' outputs at $width × $height",
  async ({ prefix, width, height, kind }) => {
    const image = seededTensor({ k: -2, shape: [1, 3, height, width], lo: 0, hi: 1 });
    const outputs = await runEverywhere(FAIRMOT, seededWeights("fairmot-dla34"), image, kind);
    for (const [ours, theirs] of Object.entries(AUTHORS_NAMES))
      expect(errorAgainst("fairmot-dla34", `${prefix}.${theirs}`, outputs[ours]!.data), ours).toBeLessThan(
        1e-4,
      );
  },
);
