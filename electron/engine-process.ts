import type { MessagePortMain } from "electron";
import { createEngine } from "../engine/engine.ts";
import type { Host } from "../engine/workers/host.ts";
import { isNamedAfter, Reach } from "../engine/access/reach.ts";
import { recentProjects } from "../engine/user-files.ts";
import { describeError } from "../shared/user-error.ts";
import type { FromEngine, ToEngine } from "./messages.ts";
import { portChannel } from "./port-channel.ts";

const tellMain = (message: FromEngine) => process.parentPort.postMessage(message);
const report = (error: unknown) => tellMain({ type: "error", message: describeError(error) });

const startingWorkers = new Map<number, (port: MessagePortMain) => void>();
let workersStarted = 0;

const host: Host = {
  // Only the main process can start a utility process.
  startWorker(name) {
    const id = ++workersStarted;
    const channel = portChannel(new Promise((resolve) => startingWorkers.set(id, resolve)));
    tellMain({ type: "start-worker", id, name });
    channel.onClose(() => tellMain({ type: "stop-worker", id }));
    return channel;
  },
};

const awaitedAnswers = new Map<number, (answer: boolean) => void>();
let questionsAsked = 0;

const reach = new Reach([], async (path) => {
  if ((await recentProjects()).some((project) => isNamedAfter(project.path, path))) return true;
  const id = ++questionsAsked;
  tellMain({ type: "was-chosen", id, path });
  return new Promise((resolve) => awaitedAnswers.set(id, resolve));
});

const engine = createEngine(host, reach);

engine.subscribe((event) => {
  if (event.type === "project") tellMain({ type: "project", path: event.project?.path ?? null });
});

// A terminal sends Ctrl+C to every process. The main process then asks this one to close.
process.on("SIGINT", () => undefined);

process.parentPort.on("message", ({ data, ports }) => {
  const message = data as ToEngine;
  switch (message.type) {
    case "connect":
      engine.connect(portChannel(ports[0]!));
      return engine.connectPictures(portChannel(ports[1]!));
    case "open":
      return void engine.calls.open({ path: message.path }).catch(report);
    case "reopen":
      return void engine.calls.openProject({ path: message.path, create: false }).catch(report);
    case "worker":
      startingWorkers.get(message.id)?.(ports[0]!);
      return void startingWorkers.delete(message.id);
    case "was-chosen":
      awaitedAnswers.get(message.id)?.(message.answer);
      return void awaitedAnswers.delete(message.id);
    case "close":
      return void engine.close().finally(() => process.exit(0));
  }
});
