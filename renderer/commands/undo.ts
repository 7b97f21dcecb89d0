import { travel } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

const traveller = (direction: "undo" | "redo", title: string, keys: string[]) =>
  defineCommand({
    id: direction,
    title,
    keys,
    needs: "project",
    when: ({ history }) => history[direction] !== null,
    edits: true,
    run: () => travel(direction),
  });

export const undo = traveller("undo", "Undo", ["Ctrl+Z"]);
export const redo = traveller("redo", "Redo", ["Ctrl+Shift+Z", "Ctrl+Y"]);
