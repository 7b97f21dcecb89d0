import { spawnSync } from "node:child_process";
import { python } from "../../build/python.js";
import { inRepository } from "../../build/repository.js";

/** Runs a script of this folder with JSON on its standard input. Throws with its last words where it fails. */
export function runPython(
  script: string,
  { set = "", args = [] as string[], input = null as unknown },
): string {
  const { status, signal, error, stdout, stderr } = spawnSync(
    python(set),
    [inRepository("bench/peers", script), ...args],
    {
      input: input === null ? undefined : JSON.stringify(input),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    },
  );
  if (error) throw error;
  if (status !== 0) throw new Error(`${script} failed: ${signal ?? stderr.trim().split("\n").at(-1)}`);
  return stdout;
}
