import { pathToFileURL } from "node:url";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { inRepository } from "./repository.js";
import { setUp } from "./set-up.js";

setUp();
// This is a package, so it is loaded after packages are installed.
const { build } = await import("esbuild");

/** Lets each file find its neighbours, such as Python scripts, as if it had not been bundled. */
const ownLocations = {
  name: "own-locations",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8")
        .replaceAll("import.meta.dirname", () => JSON.stringify(dirname(path)))
        .replaceAll("import.meta.url", () => JSON.stringify(pathToFileURL(path))),
    })),
};

const outfile = inRepository(".cache/bench/main.js");
await build({
  entryPoints: [inRepository("bench/main.ts")],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  plugins: [ownLocations],
});
await import(pathToFileURL(outfile).href);
