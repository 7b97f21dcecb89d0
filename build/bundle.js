import { build } from "esbuild";
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { describeSources, STAMP } from "./build-stamp.js";
import { copyOnnxRuntime, leaveBindingToNode } from "./native-runtime.js";
import { BUNDLED, packagesAmong } from "./notices.js";
import { dist, repository } from "./repository.js";

const TARGETS = [
  {
    entryPoints: [
      "cli/api.ts",
      "cli/main.ts",
      "cli/worker.ts",
      "electron/main.ts",
      "electron/engine-process.ts",
      "electron/worker.ts",
    ],
    platform: "node",
    target: "node20",
    format: "esm",
    // Each command and worker loads only what it uses. Chunks lie as deep as entries, so relative URLs hold in both.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    // These load binaries or scripts from their own folders.
    external: ["electron", "libsql", "onnx-proto", "open", "bufferutil", "utf-8-validate"],
    banner: {
      js: [
        // For bundled CommonJS packages.
        'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
        // Node keeps quiet about old calls in node_modules, but cannot tell that bundled code came from there.
        "process.noDeprecation ||= true;",
      ].join(""),
    },
    minifyWhitespace: true,
    minifySyntax: true,
  },
  {
    entryPoints: { "cli/fetch-cuda": "node_modules/onnxruntime-node/script/install.js" },
    platform: "node",
    outExtension: { ".js": ".cjs" },
  },
  {
    // A sandboxed preload cannot be a module.
    entryPoints: ["electron/preload.ts"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["electron"],
  },
  {
    entryPoints: ["renderer/main.tsx", "renderer/index.html"],
    target: "es2023",
    format: "esm",
    loader: { ".html": "copy", ".woff2": "file", ".svg": "file", ".png": "file" },
    assetNames: "renderer/[name]-[hash]",
    define: { "process.env.NODE_ENV": '"production"' },
    // Zod would try eval, which the page's security policy reports as a violation.
    banner: { js: "globalThis.__zod_globalConfig = { jitless: true };" },
    minify: true,
  },
];

/** Zod's translations are most of its size, and would be parsed at every start. Its English is imported apart. */
const withoutZodLocales = {
  name: "without-zod-locales",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[/\\]v4[/\\]locales[/\\]index\.js$/ }, () => ({ contents: "export {};" })),
};

/** How long a program that runs from an earlier build can still load that build's chunks. */
const KEEP_CHUNKS_MS = 24 * 3600 * 1000;

function replaceFile(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}`);
  writeFileSync(draft, contents, { mode: path.endsWith(join("cli", "main.js")) ? 0o755 : 0o644 });
  renameSync(draft, path);
}

/** Returns the files that went into it. */
async function bundleTarget(target, outdir) {
  const common = { absWorkingDir: repository, outbase: ".", bundle: true, write: false, logLevel: "warning" };
  const { outputFiles, metafile } = await build({
    ...common,
    sourcemap: "linked",
    sourcesContent: false,
    metafile: true,
    outdir,
    plugins: [withoutZodLocales, leaveBindingToNode],
    ...target,
  });
  // Entries go last, so that one which is started meanwhile finds its chunks.
  const isChunk = ({ path }) => Number(dirname(path) === join(outdir, "chunks"));
  for (const file of outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a)))
    replaceFile(file.path, file.contents);
  return Object.keys(metafile.inputs);
}

function removeOldChunks(folder) {
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    if (statSync(path, { throwIfNoEntry: false })?.mtimeMs < Date.now() - KEEP_CHUNKS_MS)
      rmSync(path, { force: true });
}

const outdir = resolve(parseArgs({ options: { outdir: { type: "string", default: dist } } }).values.outdir);
const sources = describeSources();
const results = await Promise.allSettled(TARGETS.map((target) => bundleTarget(target, outdir)));
const failures = results.filter(({ status }) => status === "rejected");
// esbuild has printed its own errors already.
for (const { reason } of failures) if (!reason.errors) console.error(reason.message);
if (failures.length > 0) process.exit(1);
copyOnnxRuntime(outdir, `${process.platform}/${process.arch}`);
removeOldChunks(join(outdir, "chunks"));
replaceFile(join(outdir, BUNDLED), JSON.stringify(packagesAmong(results.flatMap(({ value }) => value))));
replaceFile(join(outdir, STAMP), sources);
