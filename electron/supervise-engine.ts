import { MessageChannelMain, utilityProcess, type MessagePortMain, type UtilityProcess } from "electron";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { FromEngine, ToEngine } from "./messages.ts";

/** Longest wait for a running job to save what it has. Edits are on disk already. */
const CLOSE_WITHIN_MS = 15_000;

export interface SupervisedEngine {
  open(path: string): void;
  /** A new pair of ports for a page: calls, then pictures. */
  connect(): MessagePortMain[];
  close(): Promise<void>;
}

interface Listeners {
  onError(message: string): void;
  wasChosen(path: string): Promise<boolean>;
  /** The engine has died. `restart` starts another, with the same project; pages must then connect again. */
  onCrash(restart: () => void): void;
}

const fork = (script: string, name: string) =>
  utilityProcess.fork(join(import.meta.dirname, "../electron", script), [], {
    serviceName: `Trackbench ${name}`,
  });

/** Runs the engine and its workers in utility processes. */
export function superviseEngine(listeners: Listeners): SupervisedEngine {
  const workers = new Map<number, UtilityProcess>();
  let project: string | null = null;
  let closing = false;
  let engine: UtilityProcess | null;

  const tell = (message: ToEngine, ports: MessagePortMain[] = []) => engine?.postMessage(message, ports);

  function stopWorker(id: number) {
    const worker = workers.get(id);
    if (worker?.kill() === false) worker.once("spawn", () => worker.kill());
    workers.delete(id);
  }

  function receive(message: FromEngine) {
    switch (message.type) {
      case "start-worker": {
        const { port1, port2 } = new MessageChannelMain();
        const worker = fork("worker.js", message.name);
        workers.set(message.id, worker);
        worker.postMessage(message.name, [port1]);
        return tell({ type: "worker", id: message.id }, [port2]);
      }
      case "stop-worker":
        return stopWorker(message.id);
      case "was-chosen": {
        const asker = engine;
        return void listeners
          .wasChosen(message.path)
          .then((answer) => engine === asker && tell({ type: "was-chosen", id: message.id, answer }));
      }
      case "project":
        return void (project = message.path);
      case "error":
        return listeners.onError(message.message);
    }
  }

  function start() {
    engine = fork("engine-process.js", "engine").on("message", receive);
    engine.once("exit", () => {
      engine = null;
      for (const id of workers.keys()) stopWorker(id);
      if (!closing) listeners.onCrash(start);
    });
    if (project) tell({ type: "reopen", path: project });
    // Until it has opened, so that a project which crashes the engine is not tried for ever.
    project = null;
  }

  start();
  return {
    open: (path) => tell({ type: "open", path }),
    connect() {
      const [calls, pictures] = [new MessageChannelMain(), new MessageChannelMain()];
      tell({ type: "connect" }, [calls.port1, pictures.port1]);
      return [calls.port2, pictures.port2];
    },
    async close() {
      closing = true;
      tell({ type: "close" });
      if (engine) await Promise.race([once(engine, "exit"), sleep(CLOSE_WITHIN_MS)]);
    },
  };
}
