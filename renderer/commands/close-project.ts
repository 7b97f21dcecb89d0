import { engine } from "../engine.ts";
import { leaveProject } from "../state/opening.ts";
import { defineCommand } from "./command.ts";

export const closeProject = defineCommand({
  id: "closeProject",
  title: "Close the project",
  needs: "project",
  run: () => leaveProject("Closing", () => engine.closeProject()),
});
