import { InvalidArgumentError, type Command } from "commander";

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the workbench to a browser on this machine, and print its address")
    .argument("[path]", "a video, folder or project to open")
    .option("--port <number>", "the port to listen on (default: a free one)", parsePort)
    .action(async (path: string | undefined, { port = 0 }: { port?: number }) => {
      const { serveWorkbench } = await import("../serve-workbench.ts");
      await serveWorkbench(path, port);
    });
}
