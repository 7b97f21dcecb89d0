import { test as base, expect } from "@playwright/test";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasTestData } from "../../build/testing/paths.ts";
import { scratchHome } from "../../build/testing/scratch-home.ts";
import type { App, HostName, LaunchOptions } from "./app.ts";
import { launch } from "./launch.ts";

export { testData } from "../../build/testing/paths.ts";
export { expect };

interface Fixtures {
  host: HostName;
  /** An empty folder, which is removed after the test. */
  folder: string;
  home: string;
  /** Starts the workbench in this project's host. Launches within one test share `home`. */
  launch(options?: Partial<LaunchOptions>): Promise<App>;
}

export const test = base.extend<Fixtures>({
  host: ["browser", { option: true }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "trackbench-e2e-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  home: ({ folder }, use) => use(scratchHome(folder)),
  launch: async ({ host, home }, use, testInfo) => {
    const apps: App[] = [];
    await use(async (options) => {
      const app = await launch({ host, home, ...options });
      apps.push(app);
      return app;
    });
    if (testInfo.status !== testInfo.expectedStatus) {
      const path = testInfo.outputPath("failure.png");
      await apps
        .at(-1)
        ?.page.screenshot({ path, timeout: 5000 })
        .catch(() => undefined);
    }
    for (const app of apps) await app.close();
    expect(
      apps.flatMap(({ problems }) => problems),
      "page errors and policy breaches",
    ).toEqual([]);
  },
});

/** For tests that read the data folder beside the checkout. They are listed as skipped where it is missing. */
export const testWithData = (hasTestData ? test : test.skip) as typeof test;
