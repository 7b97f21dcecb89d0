import { zoomStage, zoomToBoxes } from "../stage/camera.ts";
import { setState, START_PLACE } from "../state/store.ts";
import { defineCommand } from "./command.ts";

const zoomer = (id: string, title: string, keys: string[], run: () => void) =>
  defineCommand({ id, title, keys, needs: "video", repeats: true, run });

export const zoomIn = zoomer("zoomIn", "Zoom in", ["=", "+"], () => zoomStage(1.4));
export const zoomOut = zoomer("zoomOut", "Zoom out", ["-"], () => zoomStage(1 / 1.4));
export const fitPicture = zoomer("fit", "Fit the picture", ["0"], () =>
  setState({ camera: START_PLACE.camera }),
);
export const zoomToSelection = zoomer(
  "zoomToSelection",
  "Zoom to the selection, and back",
  ["Z"],
  zoomToBoxes,
);
