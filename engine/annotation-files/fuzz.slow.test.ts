import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { inRepository } from "../../build/repository.js";
import { scratchFolder } from "../../build/testing/test-data.ts";

test("damaged files of every format are read soundly or refused, within 128 MB and five minutes", () => {
  // In the checkout, where it finds its packages.
  const outfile = inRepository(".cache/fuzz/formats.js");
  const entryPoints = [join(import.meta.dirname, "testing/fuzz.ts")];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  const args = ["--max-old-space-size=128", outfile, scratchFolder(), process.env.FUZZ_ROUNDS ?? "80"];
  const { read, refused, failures } = JSON.parse(
    execFileSync(process.execPath, args, { encoding: "utf8", timeout: 300_000 }),
  );
  expect(failures).toEqual([]);
  expect(Math.min(read, refused)).toBeGreaterThan((read + refused) / 10);
});
