import { Packr } from "msgpackr/pack";
import type { Desktop } from "../shared/desktop.ts";
import type { Channel } from "../shared/rpc.ts";
import { UserError } from "../shared/user-error.ts";

/** Undefined in a browser. */
export const desktop = (window as { desktop?: Desktop }).desktop;

// Copies, so that bytes start aligned and do not hold on to the whole message.
const packer = new Packr({ useRecords: false, moreTypes: true, copyBuffers: true });

function portChannel(port: MessagePort): Channel {
  return {
    send: (message) => port.postMessage(message),
    onMessage: (listener) => void (port.onmessage = ({ data }) => listener(data)),
    onClose: (listener) => port.addEventListener("close", listener, { once: true }),
    close: () => port.close(),
  };
}

/** The preload passes this request on, and the answer back, because ports cannot cross its bridge. */
function requestPorts(): Promise<[Channel, Channel]> {
  return new Promise((resolve) => {
    window.addEventListener("message", ({ source, ports: [calls, pictures] }) => {
      if (source === window && calls && pictures) resolve([portChannel(calls), portChannel(pictures)]);
    });
    window.postMessage("connect", location.origin);
  });
}

async function openSocket(name: string): Promise<Channel> {
  // The page's own query holds the token.
  const socket = new WebSocket(`ws://${location.host}/${name}${location.search}`);
  socket.binaryType = "arraybuffer";
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = () =>
      reject(
        new UserError('Trackbench cannot be reached. Run "trackbench serve" and open the address it prints.'),
      );
  });
  return {
    send: (message) => socket.send(packer.pack(message) as Uint8Array<ArrayBuffer>),
    onMessage(listener) {
      socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
        listener(packer.unpack(new Uint8Array(data)));
    },
    onClose: (listener) => socket.addEventListener("close", listener),
    close: () => socket.close(),
  };
}

/** Connects this page to the engine. */
export async function openChannels(): Promise<{ calls: Channel; pictures: Channel }> {
  const [calls, pictures] = await (desktop
    ? requestPorts()
    : Promise.all([openSocket("calls"), openSocket("pictures")]));
  return { calls, pictures };
}
