import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { inRepository } from "./repository.js";
import { runStep } from "./run-step.js";

const onWindows = process.platform === "win32";

/**
 * The path of a Python that has bench/requirements.txt, which is installed first where it is missing.
 * Libraries that clash with those are a `set` of their own, in bench/requirements-SET.txt.
 */
export function python(set = "") {
  const suffix = set && `-${set}`;
  const folder = inRepository(`.cache/python${suffix}`);
  const interpreter = inRepository(folder, onWindows ? "Scripts/python.exe" : "bin/python");
  const wanted = inRepository(`bench/requirements${suffix}.txt`);
  const installed = inRepository(folder, "requirements.txt");
  const exists = existsSync(interpreter);
  if (exists && existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted)))
    return interpreter;
  console.error("Installing the Python libraries that Trackbench is compared with.");
  if (!exists) runStep(onWindows ? "python" : "python3", ["-m", "venv", "--clear", folder]);
  runStep(interpreter, ["-m", "pip", "install", "--quiet", "--requirement", wanted]);
  copyFileSync(wanted, installed);
  return interpreter;
}
