import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { repository } from "./repository.js";
import { runStep } from "./run-step.js";
import { setUp } from "./set-up.js";

const options = { unpacked: { type: "boolean" }, out: { type: "string", default: "release" } };
const { unpacked, out } = parseArgs({ options }).values;
const runtime = process.env.TRACKBENCH_ELECTRON;
if (runtime && !unpacked) {
  console.error(
    "The Electron in TRACKBENCH_ELECTRON is for tests, and goes into no installer. Add --unpacked, or unset it.",
  );
  process.exit(2);
}

setUp();
runStep(process.execPath, ["build/package.js"]);
// These need packages, so they are loaded after those are installed.
const { build } = await import("electron-builder");
const { configuration } = await import("./installer/configuration.js");

await build({
  projectDir: repository,
  dir: unpacked,
  publish: "never",
  config: {
    ...configuration,
    directories: { ...configuration.directories, output: out },
    ...(runtime && {
      electronDist: resolve(runtime),
      electronVersion: readFileSync(join(runtime, "version"), "utf8").trim(),
    }),
  },
});
