import type { Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { note } from "../terminal/print.ts";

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
      const { serveWorkbench } = await import("../server/serve-workbench.ts");
      const { showInBrowser } = await import("../server/show-in-browser.ts");
      await serveWorkbench(path, {}, (url) => {
        if (hasDisplay() && process.stdout.isTTY) showInBrowser(url).catch(() => undefined);
      });
    });
}
