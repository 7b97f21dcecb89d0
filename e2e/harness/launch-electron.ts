import { _electron } from "@playwright/test";
import { once } from "node:events";
import { join } from "node:path";
import { findElectron } from "../../build/electron-runtime.js";
import { dist } from "../../build/repository.js";
import type { App, LaunchOptions } from "./app.ts";
import { displayVariables } from "./display.ts";
import { killAll } from "../../build/testing/processes.ts";
import { watchPage } from "./watch-page.ts";

export async function launchElectron({ path, size, env, program }: LaunchOptions): Promise<App> {
  const executablePath = program ?? findElectron();
  if (!executablePath)
    throw new Error('There is no Electron. Run "npx install-electron", or set TRACKBENCH_ELECTRON.');
  const electron = await _electron.launch({
    executablePath,
    args: [...(program ? [] : [join(dist, "electron/main.js")]), ...(path ? [path] : [])],
    env: { ...(process.env as Record<string, string>), ...(await displayVariables()), ...env },
    // Root cannot have the system's sandbox, and many Linux systems refuse it to an unpacked Electron.
    chromiumSandbox: process.platform !== "linux",
  });
  const main = electron.process();
  const ended = once(main, "exit");
  const page = await electron.firstWindow();
  await page.waitForURL("trackbench://app/*");
  if (size) {
    await electron.evaluate(({ BrowserWindow }, { width, height }) => {
      BrowserWindow.getAllWindows()[0]!.setContentSize(width, height);
    }, size);
    await page.waitForFunction(({ width }) => innerWidth === width, size);
  }
  // The user agrees to each path that is typed in the page.
  await electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
  });
  const processes = () => electron.evaluate(({ app }) => app.getAppMetrics());

  return {
    page,
    electron,
    problems: await watchPage(page),
    async close() {
      if (main.exitCode === null && main.signalCode === null) await electron.close();
      await ended;
    },
    async kill() {
      killAll((await processes()).map(({ pid }) => pid));
      await ended;
    },
    answerNextPathDialog: (answer) =>
      electron.evaluate(({ dialog }, chosen) => {
        const { showOpenDialog, showSaveDialog } = dialog;
        const respond = async () => {
          Object.assign(dialog, { showOpenDialog, showSaveDialog });
          return {
            canceled: chosen === null,
            filePath: chosen ?? "",
            filePaths: chosen === null ? [] : [chosen],
          };
        };
        Object.assign(dialog, { showOpenDialog: respond, showSaveDialog: respond });
      }, answer),
    async processIds() {
      const all = await processes();
      const named = (pattern: RegExp) =>
        all.filter(({ name }) => pattern.test(name ?? "")).map(({ pid }) => pid);
      return {
        main: all.find(({ type }) => type === "Browser")!.pid,
        engine: named(/^Trackbench engine$/)[0]!,
        renderer: all.find(({ type }) => type === "Tab")?.pid,
        workers: named(/^Trackbench (?!engine)/),
      };
    },
  };
}
