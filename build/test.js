import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { repository } from "./repository.js";
import { setUp } from "./set-up.js";

const { slow } = parseArgs({ options: { slow: { type: "boolean" } } }).values;

setUp();
// This needs packages, so it is loaded after they are installed.
const { prepareHosts } = await import("./prepare-hosts.js");
const projects = prepareHosts().map((host) => `--project=${host}`);

const checks = slow
  ? ["vitest run --project slow", `playwright test --pass-with-no-tests ${projects.join(" ")}`]
  : [
      "prettier --check .",
      "eslint --max-warnings 0 .",
      "tsc",
      "vitest run --project unit",
      `playwright test ${projects.join(" ")}`,
    ];

for (const check of checks) {
  console.log(`\n> ${check}`);
  const env = { ...process.env, TRACKBENCH_SLOW_TESTS: slow ? "1" : "" };
  const { status } = spawnSync(`npm exec --no -- ${check}`, {
    cwd: repository,
    env,
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}
