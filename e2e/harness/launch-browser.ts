import { chromium } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findChromium } from "../../build/find-chromium.js";
import { dist, inRepository } from "../../build/repository.js";
import { hasTestData, testData } from "../../build/testing/paths.ts";
import type { App, LaunchOptions } from "./app.ts";
import { childrenOf, killAll } from "../../build/testing/processes.ts";
import { watchPage } from "./watch-page.ts";

export async function launchBrowser({ home, path, size, env, served }: LaunchOptions): Promise<App> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("There is no Chromium. Install it, or set TRACKBENCH_CHROMIUM.");
  const folders = served ?? [home, tmpdir(), inRepository(".cache"), ...(hasTestData ? [testData()] : [])];
  const words = [
    ...(path ? [path] : []),
    ...folders.filter(existsSync).map((folder) => `--folder=${folder}`),
  ];
  const server = spawn(process.execPath, [join(dist, "cli/main.js"), "serve", ...words], {
    cwd: home,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stopServer = () => server.kill();
  process.once("exit", stopServer);
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  const ended = once(server, "close").finally(() => process.off("exit", stopServer));
  const [url] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(() => Promise.reject(new Error(`The server ended: ${log}`))),
  ]);

  // Playwright turns off the rest of Chromium's own traffic.
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const page = await browser.newPage({ viewport: size });
  await page.goto(url);
  const id = server.pid!;

  return {
    page,
    problems: await watchPage(page),
    async close() {
      await browser.close();
      stopServer();
      await ended;
    },
    async kill() {
      killAll([id, ...childrenOf(id)]);
      await ended;
      await browser.close();
    },
    answerNextPathDialog: () => Promise.reject(new Error("A browser has no native dialogs.")),
    processIds: async () => ({ main: id, engine: id, workers: childrenOf(id) }),
  };
}
