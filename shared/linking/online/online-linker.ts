import type { Size } from "../../box.ts";
import type { LinkedTrack } from "../../detection.ts";
import type { Linker } from "../linker.ts";
import { boxOf } from "./box-filter.ts";
import { OnlineTracker } from "./online-tracker.ts";
import type { OnlineSettings } from "./settings.ts";

const hasSize = ({ width, height }: Size) => width > 0 && height > 0;

/** Collects what the online tracker shows. It must be given every frame, in order, and bridges no gap. */
export function onlineLinker(settings: OnlineSettings, fps: number): Linker {
  const tracker = new OnlineTracker(settings, Math.round(fps));
  const tracks = new Map<number, LinkedTrack>();
  return {
    add({ frame, detections }) {
      for (const { id, label, score, filter } of tracker.step(detections.filter(hasSize))) {
        const box = boxOf(filter);
        if (!hasSize(box)) continue;
        if (!tracks.has(id)) tracks.set(id, { label, boxes: [] });
        tracks.get(id)!.boxes.push({ frame, ...box, score, bridged: false });
      }
    },
    tracks: () => [...tracks.values()],
  };
}
