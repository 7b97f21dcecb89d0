import { zoomWindow } from "../timeline/window.ts";
import { defineCommand } from "./command.ts";

const zoomer = (id: string, title: string, key: string, factor: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    repeats: true,
    run: ({ frame }) => zoomWindow(factor, frame),
  });

export const timelineIn = zoomer("timelineIn", "Zoom the timeline in", "↑", 2);
export const timelineOut = zoomer("timelineOut", "Zoom the timeline out", "↓", 1 / 2);
export const wholeTimeline = zoomer("wholeTimeline", "Show the whole timeline", "\\", 0);
