import type { Command } from "commander";
import { restoreBackup } from "../../engine/store/backups.ts";
import { note } from "../terminal/print.ts";

export function addRestore(program: Command): void {
  program
    .command("restore")
    .description("put a project's last automatic backup in its place, and keep the project beside it")
    .argument("<project>", "the damaged project")
    .action(async (project: string) => {
      const { time, keptAs } = await restoreBackup(project);
      note(`Restored ${project} as it was on ${time}. The file that it replaces is now ${keptAs}.`);
    });
}
