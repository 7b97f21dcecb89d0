import { engine } from "../engine.ts";
import { defineCommand } from "./command.ts";

export const cancelJob = defineCommand({
  id: "cancelJob",
  title: "Stop the running job",
  needs: "nothing",
  when: ({ job }) => job !== null,
  run: () => engine.cancelJob(),
});
