import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

const drawer = (region: "arena" | "ignore", title: string) =>
  defineCommand({
    id: `${region}Region`,
    title,
    needs: "video",
    run: () => setState({ tool: { kind: "region", region, points: [] }, playing: false }),
  });

export const drawArena = drawer("arena", "Draw the arena");
export const drawIgnoredRegion = drawer("ignore", "Draw a region to ignore");
