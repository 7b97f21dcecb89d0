import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished } from "vitest";
import { dist } from "../../build/repository.js";
import { buildIfStale } from "../../build/set-up.js";
import { scratchHome } from "../../build/testing/scratch-home.ts";
import { scratchFolder } from "../../build/testing/test-data.ts";

beforeAll(buildIfStale, 60_000);

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

const COMMAND = join(dist, "cli/main.js");
const OWN_MOUNTS = ["--user", "--map-root-user", "--mount"];

/** Whether a test can have a small disk of its own. */
export const canMount =
  spawnSync("unshare", [...OWN_MOUNTS, "mount", "-t", "tmpfs", "none", "/tmp"]).status === 0;

/** An empty folder and home, to run the built command in. */
export function sandbox(variables: Record<string, string> = {}) {
  const scratch = scratchFolder();
  const folder = join(scratch, "work");
  mkdirSync(folder);
  const home = scratchHome(scratch);
  const env = { ...process.env, TRACKBENCH_HOME: home, DISPLAY: "", WAYLAND_DISPLAY: "", ...variables };

  function startProgram(program: string, args: string[]) {
    // In a group of its own, as in a terminal.
    const child = spawn(program, args, {
      cwd: folder,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (output.stdout += text));
    child.stderr.on("data", (text) => (output.stderr += text));
    const ended = once(child, "close").then(([status]): Ending => ({ status, ...output }));
    const firstLine = () =>
      Promise.race([
        once(createInterface(child.stdout), "line").then(([line]) => line as string),
        ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
      ]);
    return { child, ended, firstLine, pressCtrlC: () => process.kill(-child.pid!, "SIGINT") };
  }

  const start = (...args: string[]) => startProgram(process.execPath, [COMMAND, ...args]);
  const run = (...args: string[]) => start(...args).ended;
  return {
    folder,
    home,
    start,
    run,
    /** Runs a command that must succeed. */
    async ok(...args: string[]) {
      const ending = await run(...args);
      expect(ending.status, ending.stderr).toBe(0);
      return ending;
    },
    /** Runs with a disk of this size at `disk/`, and prints what is left on it to standard output. */
    runWithDisk(kilobytes: number, ...args: string[]) {
      const script = `mkdir -p disk && mount -t tmpfs -o size=${kilobytes}k none disk && "$@"; status=$?; find disk -type f; exit $status`;
      return startProgram("unshare", [
        ...OWN_MOUNTS,
        "sh",
        "-c",
        script,
        "sh",
        process.execPath,
        COMMAND,
        ...args,
      ]).ended;
    },
    write(name: string, contents: string | Uint8Array) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents);
    },
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    list: (name = "") => readdirSync(join(folder, name)).sort(),
  };
}

/** A failure is one line that says something, and no result. */
export function expectFailure({ status, stdout, stderr }: Ending, message: RegExp | string): void {
  expect({ status, stdout }, stderr).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split("\n")).toHaveLength(1);
}
