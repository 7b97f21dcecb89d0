import type { Command } from "commander";
import { writeWhole } from "../../engine/write-whole.ts";
import { checkOutputFolder } from "../options/check-output.ts";
import { interruptSignal } from "../terminal/interrupt.ts";
import { note } from "../terminal/print.ts";

export function addSample(program: Command): void {
  program
    .command("sample")
    .description("write the generated sample clip and its ground truth")
    .requiredOption("--out <folder>", "where to write them")
    .option("--force", "replace existing files", false)
    .action(async ({ out, force }: { out: string; force: boolean }) => {
      checkOutputFolder(out);
      const { writeSample } = await import("../../engine/sample/write-sample.ts");
      const interrupted = interruptSignal();
      await writeWhole(out, force, async (draft) => {
        await writeSample(draft);
        interrupted.throwIfAborted();
      });
      note(`Wrote the sample to ${out}.`);
    });
}
