import { app, dialog, Menu, nativeTheme } from "electron";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { homePath } from "../engine/home.ts";
import { APP_URL, registerAppScheme, serveApp } from "./app-protocol.ts";
import { ChosenPaths } from "./chosen-paths.ts";
import { serveDesktop } from "./serve-desktop.ts";
import { superviseEngine } from "./supervise-engine.ts";
import { createWindow } from "./window.ts";

/** With more crashes than this in a minute, starting again is not helping. */
const MAX_CRASHES_A_MINUTE = 3;

/** macOS names a double-clicked project in an event, which comes before the app is ready. */
let openedByMac: string | undefined;
app.once("open-file", (_event, file) => (openedByMac = file));

function pathArgument(): string | undefined {
  const words = process.argv.slice(1).filter((argument) => !argument.startsWith("-"));
  // Outside an installed app, the first is this script.
  const word = words[process.defaultApp ? 1 : 0];
  // Linux's file managers may name a file by its address.
  return word?.startsWith("file://") ? fileURLToPath(word) : word;
}

function openWorkbench(): void {
  nativeTheme.themeSource = "dark";
  serveApp();
  const engine = superviseEngine({
    onError: (message) => showError(message),
    wasChosen: (path) => chosen.confirm(path),
    onCrash: (restart) => recover("engine", restart),
  });
  const path = openedByMac ?? pathArgument();
  if (path) engine.open(resolve(path));

  const window = createWindow();
  const { webContents } = window;
  const chosen = new ChosenPaths(window);
  if (path) chosen.add(path);
  const showError = serveDesktop(window, chosen);
  const crashTimes: number[] = [];

  function recover(part: string, restart?: () => void) {
    if (window.isDestroyed()) return;
    crashTimes.push(Date.now());
    if (crashTimes.filter((time) => time > Date.now() - 60_000).length > MAX_CRASHES_A_MINUTE) {
      // The launcher has a better answer, if it is still waiting: the browser.
      if (!process.connected)
        dialog.showErrorBox(`Trackbench's ${part} keeps stopping`, "Your edits are saved.");
      return app.exit(1);
    }
    restart?.();
    webContents.once("did-finish-load", () =>
      showError(`Trackbench's ${part} stopped and was started again. Your edits are saved.`),
    );
    webContents.reload();
  }

  webContents.on("render-process-gone", () => setImmediate(() => recover("window")));
  webContents.ipc.on("connect", () => {
    webContents.postMessage("ports", null, engine.connect());
    // The command that started this app waits to hear that it works.
    if (process.connected) process.send?.("open");
  });
  void webContents.loadURL(APP_URL).catch(() => undefined);

  app.on("open-file", (_event, file) => engine.open(file));
  app.once("will-quit", (event) => {
    event.preventDefault();
    void engine.close().then(() => app.exit(0));
  });
}

app.setName("Trackbench");
app.setPath("userData", homePath("window"));
Menu.setApplicationMenu(null);
registerAppScheme();
app.on("window-all-closed", () => app.quit());
void app.whenReady().then(openWorkbench);
