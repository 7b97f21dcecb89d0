import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import type { Engine } from "../../engine/engine.ts";
import { UserError } from "../../shared/user-error.ts";
import { createAccess, isFromOwnPage, splitUrl } from "./access.ts";
import { socketChannel } from "./socket-channel.ts";

/** Far above any call that the window makes. */
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

const HEADERS = new Map([
  // The rest of the policy stands in the page, for both hosts. This part works only as a header.
  ["Content-Security-Policy", "frame-ancestors 'none'"],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
]);

const REFUSAL = 'Open the whole address that "trackbench serve" printed, with its token.\n';

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const problem = code === "EACCES" ? "is reserved" : "is in use";
    throw new UserError(
      `Port ${port} ${problem}. Choose another with --port, or leave that out to get a free one.`,
    );
  }
}

/** Serves the workbench on loopback. Port 0 is any free one. */
export async function startServer(engine: Engine, port: number): Promise<{ url: string; close(): void }> {
  const access = createAccess();
  // `dev` looks each file up when it is asked for, so a new build does not break a running server.
  const sendFile = sirv(join(import.meta.dirname, "../renderer"), { dev: true });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    const hasToken = access.hasToken(request);
    const isPageFile = splitUrl(request).path !== "/" && access.hasCookie(request);
    if (!isFromOwnPage(request) || !(hasToken || isPageFile))
      return void response.writeHead(403, { "Content-Type": "text/plain" }).end(REFUSAL);
    if (hasToken) response.setHeader("Set-Cookie", access.cookieFor(request));
    // The page needs no part of a file, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    sendFile(request, response);
  });

  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => stream.destroy());
    const { path } = splitUrl(request);
    if (!isFromOwnPage(request) || !access.hasToken(request) || (path !== "/calls" && path !== "/pictures"))
      return void stream.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => stream.destroy());
    sockets.handleUpgrade(request, stream, head, (socket) => {
      if (path === "/calls") engine.connect(socketChannel(socket));
      else engine.connectPictures(socketChannel(socket));
    });
  });

  return {
    url: `http://127.0.0.1:${await listen(server, port)}/?token=${access.token}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
