import { app, BrowserWindow } from "electron";
import { join } from "node:path";
import { APP_URL } from "./app-protocol.ts";
import { lastPlace, savePlace } from "./window-bounds.ts";

/** A window that can show the workbench and nothing else. */
export function createWindow(): BrowserWindow {
  const { maximized, ...bounds } = lastPlace();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 1024,
    minHeight: 640,
    title: "Trackbench",
    backgroundColor: "#111317",
    webPreferences: {
      preload: join(import.meta.dirname, "../electron/preload.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  if (maximized) window.maximize();
  window.on("close", () => savePlace(window));

  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: "deny" }));
  webContents.on("will-frame-navigate", (event) => {
    if (event.url !== APP_URL) event.preventDefault();
  });
  // Even with the spell checker off, its dictionary would be downloaded.
  webContents.session.setSpellCheckerLanguages([]);
  webContents.session.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: /^(https?|wss?|ftp):/.test(url) }),
  );
  webContents.session.setPermissionCheckHandler(() => false);
  webContents.session.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
  return window;
}
