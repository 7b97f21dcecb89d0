import { resolve } from "node:path";
import { configDefaults, defineConfig } from "vitest/config";

const slowTests = "**/*.slow.test.ts";
const notTests = [...configDefaults.exclude, ".cache/**", "dist/**", "release/**"];
/** So that no test writes into the real one. */
const env = { TRACKBENCH_HOME: resolve(".cache/test-home") };

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          env,
          include: ["**/*.test.ts"],
          exclude: [...notTests, slowTests],
          testTimeout: 120_000,
        },
      },
      { test: { name: "slow", env, include: [slowTests], exclude: notTests, testTimeout: 1_800_000 } },
    ],
  },
});
