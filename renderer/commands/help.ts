import { defineCommand } from "./command.ts";

export const help = defineCommand({
  id: "help",
  title: "Keys and gestures",
  keys: ["?", "F1"],
  needs: "nothing",
  // Loaded late, because it lists every command, this one too.
  run: async () => (await import("../dialogs/help-sheet.tsx")).showHelp(),
});
