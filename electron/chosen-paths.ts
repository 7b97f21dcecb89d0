import { dialog, type BrowserWindow } from "electron";
import { resolve } from "node:path";
import { isNamedAfter } from "../engine/access/reach.ts";

/** What the user has picked in a dialog or dropped on the window. The page cannot add to it. */
export class ChosenPaths {
  private readonly paths = new Set<string>();

  constructor(private readonly window: BrowserWindow) {}

  add(path: string): void {
    this.paths.add(resolve(path));
  }

  /** Any other path was typed in the page, or made up by it. Only the user knows which. */
  async confirm(path: string): Promise<boolean> {
    if ([...this.paths].some((chosen) => chosen === path || isNamedAfter(chosen, path))) return true;
    const { response } = await dialog.showMessageBox(this.window, {
      type: "question",
      message: "Let Trackbench read and write here?",
      detail: path,
      buttons: ["Allow", "Cancel"],
      defaultId: 1,
      cancelId: 1,
    });
    if (response === 0) this.add(path);
    return response === 0;
  }
}
