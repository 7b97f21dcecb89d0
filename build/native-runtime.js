import {
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { inRepository } from "./repository.js";

// The install scripts of onnxruntime-node and node-av download from outside the npm registry. So users
// depend on neither: their JavaScript is bundled, FFmpeg's binary comes in a package of its own, and
// ONNX Runtime's binaries are copied to where its loader looks from a chunk, `../bin`.

const BINARIES = "bin/napi-v6";

/** esbuild would take the loader's template for a pattern, and try to bundle every binary that it matches. */
export const leaveBindingToNode = {
  name: "leave-binding-to-node",
  setup: (bundler) =>
    bundler.onLoad({ filter: /onnxruntime-node[/\\]dist[/\\]binding\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("require(`", "require(String.raw`"),
    })),
};

/** `platform` is such as "linux/x64", or empty for all. Files that are there already are left alone. */
export function copyOnnxRuntime(outdir, platform) {
  const source = inRepository("node_modules/onnxruntime-node", BINARIES, platform);
  // There is none for Intel Macs, where everything but the models still works.
  if (!statSync(source, { throwIfNoEntry: false })) return;
  for (const name of readdirSync(source, { recursive: true })) {
    const [from, to] = [join(source, name), join(outdir, BINARIES, platform, name)];
    const [wanted, found] = [statSync(from), statSync(to, { throwIfNoEntry: false })];
    if (wanted.isDirectory() || (found?.size === wanted.size && +found.mtime === +wanted.mtime)) continue;
    mkdirSync(dirname(to), { recursive: true });
    // A running program may have the old file mapped.
    const draft = `${to}.${process.pid}`;
    copyFileSync(from, draft, constants.COPYFILE_FICLONE);
    utimesSync(draft, wanted.atime, wanted.mtime);
    renameSync(draft, to);
  }
}
