import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { CSTRACK } from "../cstrack/cstrack-network.ts";
import { FAIRMOT } from "../fairmot/fairmot-network.ts";
import { pixelsOf } from "../pixels-of.ts";
import { relativeError } from "../testing/relative-error.ts";
import { seededTensor, seededWeights } from "../testing/seeded-weights.ts";
import { buildEightBitTrunk } from "./eight-bit-trunk.ts";
import { runOnce } from "./testing/run-network.ts";

const SIZE = { width: 288, height: 160 };

function noise(k: number) {
  const { data } = seededTensor({ k, shape: [SIZE.height, SIZE.width, 4], lo: 0, hi: 256 });
  return { ...SIZE, data: new Uint8Array(data) };
}

// The rounding of a hundred untrained layers adds up. Most wrong layers cost far more than this.
testWithData.for([
  { reference: "fairmot-dla34", network: FAIRMOT, tolerance: 0.11 },
  { reference: "cstrack", network: CSTRACK, tolerance: 0.16 },
] as const)(
  "the 8-bit trunk of $reference stays near the float one",
  async ({ reference, network, tolerance }) => {
    const weights = seededWeights(reference);
    const inputs = pixelsOf(noise(-2));
    const float = await runOnce(network.trunk(weights, { ...SIZE, kind: "cpu" }), inputs);
    const fast = await runOnce(await buildEightBitTrunk(network, weights, [noise(-3)], SIZE), inputs);
    for (const [name, { data }] of Object.entries(float))
      expect(relativeError(fast[name]!.data, data), name).toBeLessThan(tolerance);
  },
);
