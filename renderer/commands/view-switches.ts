import { changeSettings } from "../state/settings.ts";
import { defineCommand } from "./command.ts";

const viewSwitch = (
  id: "trails" | "dimOthers" | "followSelection" | "nearPlayhead" | "cropStrip" | "retrackAtOnce",
  title: string,
  keys: string[],
) =>
  defineCommand({
    id,
    title,
    keys,
    needs: "video",
    isOn: ({ settings }) => settings[id],
    run: ({ settings }) => changeSettings({ [id]: !settings[id] }),
  });

export const toggleTrails = viewSwitch("trails", "Trails", ["Shift+W"]);
export const toggleDimming = viewSwitch("dimOthers", "Dim other tracks", ["Shift+D"]);
export const toggleFollowing = viewSwitch("followSelection", "Keep the selection in view", ["Shift+F"]);
export const toggleNearPlayhead = viewSwitch("nearPlayhead", "Only lanes near the playhead", ["P"]);
export const toggleCropStrip = viewSwitch("cropStrip", "Crop strip", []);
export const toggleRetracking = viewSwitch("retrackAtOnce", "Re-track at once after a correction", []);
