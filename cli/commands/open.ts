import type { Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { note } from "../print.ts";

async function showInBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  // The address is printed, so a machine without a browser loses nothing.
  (await open(url)).on("error", () => undefined);
}

export function addOpen(program: Command): void {
  program
    .command("open")
    .description('open the workbench; the word "open" may be left out')
    .argument("[path]", "a video, folder or project")
    .action(async (path: string | undefined) => {
      if (path !== undefined) statSync(path);
      const { hasDisplay, runDesktopApp } = await import("../run-desktop-app.ts");
      const obstacle = await runDesktopApp(path && resolve(path));
      if (!obstacle) return;
      note(`${obstacle}, so Trackbench runs in your browser instead.`);
      const { serveWorkbench } = await import("../serve-workbench.ts");
      await serveWorkbench(path, 0, (url) => {
        if (hasDisplay() && process.stdout.isTTY) showInBrowser(url).catch(() => undefined);
      });
    });
}
