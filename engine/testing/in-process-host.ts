import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { Channel } from "../../shared/rpc.ts";

const channelOf = (port: MessagePort): Channel => ({
  send: (message) => port.postMessage(message),
  onMessage: (listener) => void port.on("message", listener),
  onClose: (listener) => void port.once("close", listener),
  close: () => port.close(),
});

/** A host whose workers run in this process. Closing one of `workers` is what a crash looks like to the engine. */
export function inProcessHost(serve: (channel: Channel) => void) {
  const workers: Channel[] = [];
  return {
    workers,
    startWorker(): Channel {
      const { port1, port2 } = new MessageChannel();
      workers.push(channelOf(port2));
      serve(workers.at(-1)!);
      return channelOf(port1);
    },
  };
}
