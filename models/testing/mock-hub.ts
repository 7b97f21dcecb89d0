import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";

export type Answer = (response: ServerResponse, request: { path: string; from: number }) => void;

/** Sends a file, or the part of it that was asked for. */
export function sendFile(response: ServerResponse, file: Buffer, from: number): void {
  if (from > 0)
    response.writeHead(206, { "content-range": `bytes ${from}-${file.length - 1}/${file.length}` });
  response.end(file.subarray(from));
}

/** A loopback server that is the hub until the calling test ends. Answers are used in turn, and the last repeats. */
export async function mockHub(...answers: Answer[]) {
  const requests: Parameters<Answer>[1][] = [];
  const server = createServer(({ url = "", headers }, response) => {
    const request = { path: url, from: Number(headers.range?.match(/\d+/)?.[0] ?? 0) };
    (answers[requests.push(request) - 1] ?? answers.at(-1)!)(response, request);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  vi.stubEnv("HF_ENDPOINT", address);
  vi.stubEnv("no_proxy", "127.0.0.1");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    stop();
  });
  return { address, requests, stop };
}
