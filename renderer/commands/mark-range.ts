import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const startRange = defineCommand({
  id: "startRange",
  title: "Start the range here",
  keys: [","],
  needs: "video",
  run: ({ frame, range }) =>
    setState({ range: { first: frame, last: Math.max(range?.last ?? frame, frame) } }),
});

export const endRange = defineCommand({
  id: "endRange",
  title: "End the range here",
  keys: ["."],
  needs: "video",
  run: ({ frame, range }) =>
    setState({ range: { first: Math.min(range?.first ?? frame, frame), last: frame } }),
});
