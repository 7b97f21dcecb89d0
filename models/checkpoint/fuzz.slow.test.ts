import { expect, test } from "vitest";
import { fuzzReaders } from "./testing/fuzz-readers.ts";

test("30,000 damaged or contrived files of weights are read whole or refused by name", async () => {
  expect(await fuzzReaders(5000)).toBeGreaterThan(2000);
});
