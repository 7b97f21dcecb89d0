import type { Command } from "commander";
import { resolve } from "node:path";
import { isProject } from "../../engine/project/project-place.ts";
import { note, printJson, printTable } from "../terminal/print.ts";
import { withEngine } from "../with-engine.ts";

export function addInfo(program: Command): void {
  program
    .command("info")
    .description("show the size, length and annotations of a video, or of a project's videos")
    .argument("<path>", "a video, folder or project")
    .option("--json", "print JSON")
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { videos } = await withEngine(
        (engine) => engine.describe({ path: resolve(path) }),
        isProject(path) ? [] : ["decoder"],
      );
      note(...videos.map(({ warning }) => warning));
      if (json) return printJson({ videos: videos.map(({ warning, ...facts }) => facts) });
      printTable([
        ["Video", "Size", "Frames", "FPS", "Tracks", "Boxes"],
        ...videos.map(({ name, width, height, frames, fps, tracks, boxes }) => [
          name,
          `${width}×${height}`,
          frames,
          Number(fps.toFixed(3)),
          tracks,
          boxes,
        ]),
      ]);
    });
}
