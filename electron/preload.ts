import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { Desktop } from "../shared/desktop.ts";

const desktop: Desktop = {
  choosePath: (request) => ipcRenderer.invoke("choose-path", request),
  pathOf: (file) => webUtils.getPathForFile(file as File),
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
