import { dialog, shell, type BrowserWindow } from "electron";
import type { Menu, PathRequest } from "../shared/desktop.ts";
import type { ChosenPaths } from "./chosen-paths.ts";
import { showMenus } from "./menus.ts";

async function choosePath(
  window: BrowserWindow,
  { title, kind, defaultPath }: PathRequest,
): Promise<string | null> {
  if (kind === "save") {
    const properties = ["createDirectory" as const, "showOverwriteConfirmation" as const];
    const { canceled, filePath } = await dialog.showSaveDialog(window, { title, defaultPath, properties });
    return canceled ? null : filePath;
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath,
    properties: kind === "file" ? ["openFile"] : ["openDirectory", "createDirectory"],
  });
  return filePaths[0] ?? null;
}

/** Answers the page's `window.desktop`. Returns a function that shows an error there, once the page listens. */
export function serveDesktop(window: BrowserWindow, chosen: ChosenPaths): (message: string) => void {
  const { webContents } = window;
  const { ipc } = webContents;
  const setMenus = (menus: Menu[]) =>
    showMenus(menus, (command) => webContents.send("menu-command", command));
  // The bar is there from the start, so that the page does not jump when it sends its own.
  setMenus([{ title: "File", items: [] }]);

  ipc.handle("choose-path", async (_event, request: PathRequest) => {
    const path = await choosePath(window, request);
    if (path) chosen.add(path);
    return path;
  });
  ipc.on("dropped", (event, path: string) => {
    chosen.add(path);
    event.returnValue = null;
  });
  ipc.on("show-in-folder", (_event, path: string) => shell.showItemInFolder(path));
  ipc.on("set-menus", (_event, menus: Menu[]) => setMenus(menus));

  const errors: string[] = [];
  let listening = false;
  function sendErrors() {
    if (!listening || window.isDestroyed()) return;
    for (const message of errors.splice(0)) webContents.send("error-message", message);
  }
  webContents.on("did-navigate", () => (listening = false));
  ipc.on("listening-for-errors", () => {
    listening = true;
    sendErrors();
  });
  return (message) => {
    errors.push(message);
    sendErrors();
  };
}
