import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { inRepository } from "./repository.js";
import { runStep } from "./run-step.js";

const onWindows = process.platform === "win32";
const folder = inRepository(".cache/python");
const interpreter = inRepository(folder, onWindows ? "Scripts/python.exe" : "bin/python");
const wanted = inRepository("bench/requirements.txt");
const installed = inRepository(folder, "requirements.txt");

/** The path of a Python that has bench/requirements.txt, which is installed first where it is missing. */
export function python() {
  const exists = existsSync(interpreter);
  if (exists && existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted)))
    return interpreter;
  console.error("Installing the Python libraries that Trackbench is compared with.");
  if (!exists) runStep(onWindows ? "python" : "python3", ["-m", "venv", "--clear", folder]);
  runStep(interpreter, ["-m", "pip", "install", "--quiet", "--requirement", wanted]);
  copyFileSync(wanted, installed);
  return interpreter;
}
