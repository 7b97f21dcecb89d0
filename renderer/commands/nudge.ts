import type { Box } from "../../shared/box.ts";
import { rangeAt } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { fetchBox } from "../state/chunks.ts";
import { defineCommand } from "./command.ts";

const nudger = (id: string, title: string, key: string, field: keyof Box, pixels: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "track",
    when: ({ track, frame }) => rangeAt(track.spans, frame) !== undefined,
    edits: true,
    async run({ track, frame }) {
      const old = await fetchBox(track, frame);
      const box = old && { ...old, [field]: old[field] + pixels };
      if (box && box.width > 0 && box.height > 0)
        await apply({ type: "setBox", track: track.key, frame, box });
    },
  });

export const nudges = [
  nudger("nudgeLeft", "Nudge left", "Shift+←", "x", -1),
  nudger("nudgeRight", "Nudge right", "Shift+→", "x", 1),
  nudger("nudgeUp", "Nudge up", "Shift+↑", "y", -1),
  nudger("nudgeDown", "Nudge down", "Shift+↓", "y", 1),
  nudger("narrower", "Make narrower", "Ctrl+Shift+←", "width", -1),
  nudger("wider", "Make wider", "Ctrl+Shift+→", "width", 1),
  nudger("shorter", "Make shorter", "Ctrl+Shift+↑", "height", -1),
  nudger("taller", "Make taller", "Ctrl+Shift+↓", "height", 1),
];
