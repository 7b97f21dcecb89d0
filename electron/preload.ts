import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { Desktop } from "../shared/desktop.ts";

const desktop: Desktop = {
  choosePath: (request) => ipcRenderer.invoke("choose-path", request),
  pathOf(file) {
    // A file that the page made has no path. The main process must know of a real one before the engine asks.
    const path = webUtils.getPathForFile(file as File);
    if (path) ipcRenderer.sendSync("dropped", path);
    return path;
  },
  showInFolder: (path) => ipcRenderer.send("show-in-folder", path),
  setMenus: (menus) => ipcRenderer.send("set-menus", menus),
  onMenuCommand(listener) {
    ipcRenderer.on("menu-command", (_event, command: string) => listener(command));
  },
  onError(listener) {
    ipcRenderer.on("error-message", (_event, message: string) => listener(message));
    ipcRenderer.send("listening-for-errors");
  },
};

contextBridge.exposeInMainWorld("desktop", desktop);

// Ports cannot cross the bridge, but window messages reach both of its sides.
window.addEventListener("message", ({ source, data }) => {
  if (source === window && data === "connect") ipcRenderer.send("connect");
});
ipcRenderer.on("ports", ({ ports }) => window.postMessage("ports", location.origin, ports));
