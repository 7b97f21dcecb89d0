import { defineConfig } from "@playwright/test";
import { findElectron } from "./build/electron-runtime.js";
import type { HostName } from "./e2e/harness/app.ts";

const slowTests = "**/*.slow.spec.ts";
const slow = Boolean(process.env.TRACKBENCH_SLOW_TESTS);
const hosts: HostName[] = findElectron() ? ["electron", "browser"] : ["browser"];

export default defineConfig<{ host: HostName }>({
  testDir: "e2e",
  testMatch: slow ? slowTests : "**/*.spec.ts",
  testIgnore: slow ? [] : slowTests,
  timeout: slow ? 1_800_000 : 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: hosts.map((host) => ({ name: host, use: { host } })),
});
