import { configDefaults, defineConfig } from "vitest/config";

const slowTests = "**/*.slow.test.ts";
const notTests = [...configDefaults.exclude, ".cache/**", "dist/**"];

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...notTests, slowTests],
          testTimeout: 120_000,
        },
      },
      { test: { name: "slow", include: [slowTests], exclude: notTests, testTimeout: 1_800_000 } },
    ],
  },
});
