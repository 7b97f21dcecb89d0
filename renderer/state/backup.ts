import { ask } from "../dialogs/ask.tsx";
import { engine } from "../engine.ts";
import { announce } from "./notices.ts";
import { fileName, openPath } from "./opening.ts";

export async function askToRestore({ problem, project }: { problem: string; project: string }) {
  const question = problem.replace(project, () => fileName(project));
  if (!(await ask(question, [{ title: "Restore the backup", value: true }]))) return;
  const { time, keptAs } = await engine.restoreBackup({ path: project });
  await openPath(project);
  announce({
    kind: "done",
    text: `Restored the backup from ${time}`,
    notes: [`The damaged file is kept as ${fileName(keptAs)}.`],
  });
}
