import { fork } from "node:child_process";
import { join } from "node:path";
import type { Host } from "../engine/host.ts";

/** Starts workers as child processes. */
export const forkHost: Host = {
  startWorker(name) {
    const child = fork(join(import.meta.dirname, "../cli/worker.js"), [name], {
      serialization: "advanced",
      // Standard output is for results alone.
      stdio: ["ignore", 2, 2, "ipc"],
      execArgv: [],
    });
    const closed = new Promise<void>((resolve) =>
      child.once("exit", () => resolve()).on("error", () => resolve()),
    );
    return {
      // A message to a worker that has died is dropped: `onClose` tells of that.
      send: (message) => void child.send(message as object, () => undefined),
      onMessage: (listener) => void child.on("message", listener),
      onClose: (listener) => void closed.then(listener),
      // It may be deep in native code, where it would hear nothing gentler.
      close: () => void child.kill("SIGKILL"),
    };
  },
};
