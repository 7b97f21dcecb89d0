import { choosePath } from "../dialogs/choose-path.tsx";
import { projectFolder } from "../state/opening.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const chooseReference = defineCommand({
  id: "chooseReference",
  title: "Compare with a reference…",
  needs: "video",
  async run() {
    const title = "Choose ground truth, or a colleague's file or project";
    const reference = await choosePath({ title, kind: "file", defaultPath: projectFolder() });
    if (reference) setState({ reference, tab: "Quality" });
  },
});
