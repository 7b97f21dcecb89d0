import { clamp } from "../state/playhead.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

const shifter = (id: string, title: string, key: string, step: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    run: ({ speed }) =>
      setState({ speed: SPEEDS[clamp(SPEEDS.indexOf(speed) + step, 0, SPEEDS.length - 1)] }),
  });

export const slower = shifter("slower", "Play slower", "<", -1);
export const faster = shifter("faster", "Play faster", ">", 1);
