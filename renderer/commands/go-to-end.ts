import { extentOf } from "../../shared/project/track-facts.ts";
import { ALL_FRAMES } from "../../shared/range.ts";
import { goTo } from "../state/playhead.ts";
import { defineCommand } from "./command.ts";

const seeker = (end: "first" | "last", title: string, key: string) =>
  defineCommand({
    id: `${end}Frame`,
    title,
    keys: [key],
    needs: "video",
    run: ({ tracks: [track] }) => goTo((track ? extentOf(track) : ALL_FRAMES)[end]),
  });

export const goToStart = seeker("first", "Start of the track, or the video", "Home");
export const goToEnd = seeker("last", "End of the track, or the video", "End");
