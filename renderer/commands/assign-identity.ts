import { fromFrame } from "../../shared/range.ts";
import { apply } from "../state/editing.ts";
import { defineCommand } from "./command.ts";

export const assignIdentities = Array.from({ length: 9 }, (_, index) =>
  defineCommand({
    id: `assign${index + 1}`,
    title: `Make it identity ${index + 1} of the roster, from here`,
    keys: [`${index + 1}`],
    needs: "track",
    when: ({ scene }) => index < scene.roster.length,
    edits: true,
    run: ({ track, frame, range }) =>
      apply({ type: "setId", track: track.key, id: index + 1, range: range ?? fromFrame(frame) }),
  }),
);
