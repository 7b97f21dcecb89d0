export interface MenuItem {
  command: string;
  title: string;
  /** As the user would read it, such as "Ctrl+Shift+Z". Shown only: the page handles every key itself. */
  key: string | null;
  enabled: boolean;
}

/** Null items are separators. */
export interface Menu {
  title: string;
  items: (MenuItem | null)[];
}

export interface PathRequest {
  title: string;
  kind: "file" | "folder" | "save";
  /** Where to start, and for "save" the name to offer. */
  defaultPath?: string;
}

/** What the desktop app adds to the page, as `window.desktop`. A browser has none of it. */
export interface Desktop {
  /** Null if the user cancels. */
  choosePath(request: PathRequest): Promise<string | null>;
  pathOf(file: object): string;
  showInFolder(path: string): void;
  setMenus(menus: Menu[]): void;
  onMenuCommand(listener: (command: string) => void): void;
  /** For failures outside any call, such as a path on the command line that cannot be opened. */
  onError(listener: (message: string) => void): void;
}
