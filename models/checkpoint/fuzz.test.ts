import { expect, test } from "vitest";
import { fuzzReaders } from "./testing/fuzz-readers.ts";

test("a damaged or contrived file of weights is read whole or refused by name", async () => {
  expect(await fuzzReaders(150, 1)).toBeGreaterThan(50);
});
