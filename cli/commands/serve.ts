import type { Command } from "commander";
import { parseNumber } from "../options/parse-number.ts";
import type { ServeOptions } from "../server/serve-workbench.ts";

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the workbench to a browser on this machine, and print its address")
    .argument("[path]", "a video or project to open, whose folder is served; or a folder to serve")
    .option(
      "--folder <dir>",
      "a folder that the browser may read and write; may be repeated (default: this one)",
      (folder: string, others: string[] = []) => [...others, folder],
    )
    .option(
      "--port <number>",
      "the port to listen on (default: a free one)",
      parseNumber({ whole: true, least: 0, most: 65_535 }),
    )
    .action(async (path: string | undefined, options: ServeOptions) => {
      const { serveWorkbench } = await import("../server/serve-workbench.ts");
      await serveWorkbench(path, options);
    });
}
