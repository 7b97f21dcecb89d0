import { defineCommand } from "./command.ts";

export const palette = defineCommand({
  id: "palette",
  title: "Find a command…",
  keys: ["Ctrl+K"],
  needs: "nothing",
  // Loaded late, because it lists every command, this one too.
  run: async () => (await import("../dialogs/palette.tsx")).showPalette(),
});
