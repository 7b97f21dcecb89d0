import { goTo } from "../state/playhead.ts";
import { defineCommand } from "./command.ts";

const stepper = (id: string, title: string, keys: string[], frames: number) =>
  defineCommand({ id, title, keys, needs: "video", repeats: true, run: ({ frame }) => goTo(frame + frames) });

export const stepBack = stepper("stepBack", "One frame back", ["D", "←"], -1);
export const stepForward = stepper("stepForward", "One frame forward", ["F", "→"], 1);
export const jumpBack = stepper("jumpBack", "Ten frames back", ["C"], -10);
export const jumpForward = stepper("jumpForward", "Ten frames forward", ["V"], 10);
