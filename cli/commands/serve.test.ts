import { Packr } from "msgpackr";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { childrenOf, isRunning } from "../../build/testing/processes.ts";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import type { EngineCalls } from "../../shared/contract.ts";
import { connect } from "../../shared/rpc.ts";
import { socketChannel } from "../server/socket-channel.ts";
import { expectFailure, sandbox } from "../testing/sandbox.ts";

type Headers = Record<string, string>;

async function serve(box = sandbox(), ...words: string[]) {
  const server = box.start("serve", ...words);
  const url = new URL(await server.firstLine());
  async function request(path: string, headers: Headers = {}) {
    const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), "response");
    return (response as IncomingMessage).resume();
  }
  async function openSocket(path: string, headers: Headers = {}) {
    const socket = new WebSocket(`ws://${url.host}${path}`, { headers });
    onTestFinished(() => socket.terminate());
    await once(socket, "open");
    return socket;
  }
  const statusOf = async (path: string, headers?: Headers) => (await request(path, headers)).statusCode;
  return { ...server, url, query: url.search, request, statusOf, openSocket };
}

test("everything needs the token, and the cookie opens only the page's files", async () => {
  const { url, query, request, statusOf, openSocket } = await serve();
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  for (const path of [
    "/",
    "/main.js",
    "/?token=",
    `/?token=${"0".repeat(48)}`,
    `/?token=${"%C3%A9".repeat(48)}`,
  ])
    expect(await statusOf(path), path).toBe(403);

  const page = await request(`/${query}`);
  expect(page.statusCode).toBe(200);
  expect(page.headers).toMatchObject({
    "referrer-policy": "no-referrer",
    "content-security-policy": "frame-ancestors 'none'",
  });
  const cookie = page.headers["set-cookie"]![0]!.split(";")[0]!;
  expect(cookie).not.toContain(url.searchParams.get("token"));
  expect(await statusOf("/main.js", { cookie })).toBe(200);
  expect(await statusOf("/", { cookie })).toBe(403);
  await expect(openSocket("/calls", { cookie })).rejects.toThrow("403");
  await expect(openSocket("/pictures")).rejects.toThrow("403");
  for (const path of ["/../cli/main.js", "/%2e%2e/cli/main.js", "/..%2fcli/main.js", "/%00", "/%"])
    expect(await statusOf(path, { cookie }), path).toBe(404);
});

test("another Host or Origin is refused even with the token, and a tunnel's port is not", async () => {
  const { url, query, statusOf, openSocket } = await serve();
  const strangers: Headers[] = [
    { host: `site.example:${url.port}` },
    { host: `127.0.0.1.site.example:${url.port}` },
    { origin: "http://site.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  for (const headers of strangers) {
    expect(await statusOf(`/${query}`, headers)).toBe(403);
    await expect(openSocket(`/calls${query}`, headers)).rejects.toThrow("403");
  }
  const tunnel = { host: "localhost:9000", origin: "http://localhost:9000" };
  expect(await statusOf(`/${query}`, tunnel)).toBe(200);
  await openSocket(`/calls${query}`, tunnel);
});

test("malformed input ends its own connection, and the server goes on", async () => {
  const { query, statusOf, openSocket } = await serve();
  const packer = new Packr({ useRecords: false });
  for (const junk of [Buffer.from([0xdc, 0xff]), packer.pack(null), "text"]) {
    const socket = await openSocket(`/calls${query}`);
    socket.send(junk);
    expect((await once(socket, "close"))[0]).toBe(1007);
  }
  expect(await statusOf(`/main.js${query}`, { range: "bytes=9-2" })).toBe(200);

  const socket = await openSocket(`/calls${query}`);
  async function call(name: string, argument: unknown) {
    socket.send(packer.pack({ t: "q", i: name, m: name, a: [argument] }));
    return packer.unpack((await once(socket, "message"))[0]);
  }
  expect(await call("open", { path: 7 })).toMatchObject({ e: expect.any(String) });
  expect(await call("currentProject", null)).toMatchObject({ r: null });
});

test("a folder of videos is served in place of the current one", async () => {
  const box = sandbox();
  box.write("videos/a.mp4", "");
  const { query, openSocket } = await serve(box, "videos");
  const engine = connect<EngineCalls>(socketChannel(await openSocket(`/calls${query}`)), {}, "Closed");
  expect(await engine.browse({ path: null })).toMatchObject({ parent: null, entries: [{ name: "a.mp4" }] });
  await expect(engine.browse({ path: box.folder })).rejects.toThrow("outside the served folder");
});

test("a busy port is named", async () => {
  const { url } = await serve();
  expectFailure(await sandbox().run("serve", "--port", url.port), `Port ${url.port} is in use`);
});

test("a path that cannot be opened is a failure, not an empty workbench", async () => {
  expectFailure(await sandbox().run("serve", "lobby.mp4"), "lobby.mp4");
});

test.each(["SIGINT", "SIGTERM"] as const)("%s stops it cleanly, with a page connected", async (signal) => {
  const { child, ended, query, openSocket } = await serve();
  await openSocket(`/calls${query}`);
  child.kill(signal);
  expect((await ended).status).toBe(0);
});

testWithData("workers end with a server that is killed", async () => {
  const { start, write } = sandbox();
  write("clip.mp4", readFileSync(testData("video-traps/ntsc.mp4")));
  const { child, firstLine } = start("serve", "clip.mp4");
  await firstLine();
  const workers = childrenOf(child.pid!);
  expect(workers.filter(isRunning)).toHaveLength(1);
  child.kill("SIGKILL");
  await expect.poll(() => workers.filter(isRunning), { timeout: 10_000 }).toEqual([]);
});
