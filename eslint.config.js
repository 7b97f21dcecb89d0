import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import { builtinModules } from "node:module";
import typescript from "typescript-eslint";

/** Each layer, with the others that it may import. */
const LAYERS = {
  shared: [],
  models: ["shared"],
  engine: ["models", "shared"],
  electron: ["engine", "models", "shared"],
  cli: ["engine", "models", "shared"],
  renderer: ["shared"],
};
const FOLDERS = [...Object.keys(LAYERS), "build", "bench", "e2e"];
const TESTS = ["**/*.test.{ts,tsx}", "**/testing/**"];

const sourceOf = (...layers) => ({ files: layers.map((layer) => `${layer}/**/*.{ts,tsx}`), ignores: TESTS });

/** Names that only this runtime has. Those that both have, such as TextDecoder, are allowed everywhere. */
const onlyIn = (runtime) =>
  Object.keys(globals[runtime]).filter((name) => !(name in globals["shared-node-browser"]));

function layerRules([layer, allowed]) {
  const closed = FOLDERS.filter((folder) => folder !== layer && !allowed.includes(folder));
  const hasNode = layer !== "shared" && layer !== "renderer";
  const patterns = [
    {
      regex: `^(\\.\\./)+(${closed.join("|")})/`,
      message: `Imports run one way, and ${layer}/ is below that.`,
    },
    layer !== "electron" && { regex: "^electron(/|$)", message: "Only electron/ knows of Electron." },
    !hasNode && { regex: `^(node:.*|${builtinModules.join("|")})$`, message: `${layer}/ runs without Node.` },
  ];
  const names = [...(hasNode ? [] : onlyIn("node")), ...(layer === "renderer" ? [] : onlyIn("browser"))];
  return {
    ...sourceOf(layer),
    rules: {
      "no-restricted-imports": ["error", { patterns: patterns.filter(Boolean) }],
      "no-restricted-globals": ["error", ...names],
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", ".cache", "test-results", "release"]),
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  {
    ...sourceOf(...Object.keys(LAYERS)),
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // An async function with nothing to await is how a promised interface turns a throw into a rejection.
      "@typescript-eslint/require-await": "off",
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    rules: {
      eqeqeq: ["error", "smart"],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { files: TESTS, rules: { "@typescript-eslint/no-explicit-any": "off" } },
  Object.entries(LAYERS).map(layerRules),
  {
    ...sourceOf("renderer"),
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  { ...sourceOf("electron"), files: ["electron/preload.ts"], rules: { "no-restricted-globals": "off" } },
);
