import { app, screen, type BrowserWindow, type Rectangle } from "electron";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

type Place = Partial<Rectangle> & { maximized?: boolean };

const file = () => join(app.getPath("userData"), "bounds.json");

/** Where the window last was, moved onto a screen that is still there. */
export function lastPlace(): Place {
  try {
    const saved = JSON.parse(readFileSync(file(), "utf8")) as Required<Place>;
    const area = screen.getDisplayMatching(saved).workArea;
    const width = Math.min(saved.width, area.width);
    const height = Math.min(saved.height, area.height);
    const x = Math.max(area.x, Math.min(saved.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(saved.y, area.y + area.height - height));
    return { x, y, width, height, maximized: saved.maximized };
  } catch {
    const area = screen.getPrimaryDisplay().workArea;
    return { width: Math.min(1440, area.width), height: Math.min(900, area.height) };
  }
}

export function savePlace(window: BrowserWindow): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...window.getNormalBounds(), maximized: window.isMaximized() }));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
