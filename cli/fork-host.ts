import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Host, WorkerName } from "../engine/workers/host.ts";

/** Models give way to a window. A command has nothing to give way to. */
type Serves = "window" | "command";

function forkWorker(name: WorkerName, serves: Serves): { child: ChildProcess; closed: Promise<unknown> } {
  const child = fork(join(import.meta.dirname, "../cli/worker.js"), [name, serves], {
    serialization: "advanced",
    // Standard output is for results alone.
    stdio: ["ignore", 2, 2, "ipc"],
    execArgv: [],
    // Workers use no network, and reading certificates would triple the time that Node takes to start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
  });
  return { child, closed: new Promise((resolve) => child.once("exit", resolve).on("error", resolve)) };
}

/** Starts workers as child processes. Those `expected` start now, and load while the engine does. */
export function forkHost(expected: WorkerName[] = [], serves: Serves = "command"): Host {
  const waiting = new Map(expected.map((name) => [name, forkWorker(name, serves)]));
  // One that is never asked for must not keep this process alive, and ends with it.
  for (const { child } of waiting.values()) {
    child.unref();
    child.channel?.unref();
  }
  return {
    startWorker(name) {
      const { child, closed } = waiting.get(name) ?? forkWorker(name, serves);
      waiting.delete(name);
      child.ref();
      return {
        // A message to a worker that has died is dropped: `onClose` tells of that.
        send: (message) => void child.send(message as object, () => undefined),
        onMessage: (listener) => void child.on("message", listener),
        onClose: (listener) => void closed.then(() => listener()),
        // It may be deep in native code, where it would hear nothing gentler.
        close: () => void child.kill("SIGKILL"),
      };
    },
  };
}
