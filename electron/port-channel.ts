import type { MessagePortMain } from "electron";
import type { Channel } from "../shared/rpc.ts";

/** A channel on a port, which may still be on its way. Messages wait, in order, for the port and for a listener. */
export function portChannel(arriving: MessagePortMain | Promise<MessagePortMain>): Channel {
  const port = Promise.resolve(arriving);
  let markClosed: () => void;
  const closed = new Promise<void>((resolve) => (markClosed = resolve));
  let ready: MessagePortMain | undefined;
  const unsent: unknown[] = [];
  void port.then((arrived) => {
    ready = arrived.once("close", markClosed);
    for (const message of unsent.splice(0)) arrived.postMessage(message);
  });
  return {
    // Never later than it must be: the sender may reuse its bytes.
    send: (message) => (ready ? ready.postMessage(message) : void unsent.push(structuredClone(message))),
    onMessage: (listener) =>
      void port.then((open) => open.on("message", ({ data }) => listener(data)).start()),
    onClose: (listener) => void closed.then(listener),
    close() {
      void port.then((open) => open.close());
      markClosed();
    },
  };
}
