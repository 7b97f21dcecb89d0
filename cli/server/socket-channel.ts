import { Packr } from "msgpackr/pack";
import type { WebSocket } from "ws";
import type { Channel } from "../../shared/rpc.ts";

const packer = new Packr({ useRecords: false, moreTypes: true });

function unpackObject(bytes: Buffer): object | null {
  try {
    const message: unknown = packer.unpack(bytes);
    return typeof message === "object" ? message : null;
  } catch {
    return null;
  }
}

export function socketChannel(socket: WebSocket): Channel {
  socket.on("error", () => socket.terminate());
  return {
    send: (message) => socket.send(packer.pack(message)),
    onMessage(listener) {
      socket.on("message", (bytes: Buffer) => {
        const message = unpackObject(bytes);
        if (message) listener(message);
        else socket.close(1007, "Not a Trackbench message");
      });
    },
    onClose: (listener) => void socket.once("close", listener),
    close: () => socket.close(),
  };
}
