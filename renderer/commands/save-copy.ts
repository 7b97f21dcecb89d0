import { isProjectPath, PROJECT_EXTENSION } from "../../shared/project/records.ts";
import { withConsent } from "../dialogs/ask.tsx";
import { choosePath } from "../dialogs/choose-path.tsx";
import { engine } from "../engine.ts";
import { announce } from "../state/notices.ts";
import { openPath, projectFolder } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

export const saveCopy = defineCommand({
  id: "saveCopy",
  title: "Save a copy elsewhere…",
  keys: ["Ctrl+Shift+S"],
  needs: "project",
  async run({ project, saveFailure }) {
    const defaultPath = `${projectFolder() ?? ""}${project?.name} copy${PROJECT_EXTENSION}`;
    const chosen = await choosePath({ title: "Save a copy", kind: "save", defaultPath });
    if (!chosen) return;
    const path = isProjectPath(chosen) ? chosen : chosen + PROJECT_EXTENSION;
    if (!(await withConsent((force) => engine.saveCopy({ path, force }).then(() => true)))) return;
    if (saveFailure) await openPath(path);
    announce({ kind: "done", text: `${saveFailure ? "Now working in" : "Saved a copy as"} ${path}` });
  },
});
