import { LoaderCircle } from "lucide-react";
import { useStore } from "zustand";
import type { Track } from "../../shared/project/records.ts";
import { Crop } from "../controls/crop.tsx";
import { IdChip } from "../controls/fields.tsx";
import { units } from "../controls/theme.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { lanesLive } from "./layout.ts";
import { HEADER_WIDTH } from "./measures.ts";
import { CROP_GAP, useCrops } from "./use-crops.ts";
import { framesIn, windowOf } from "./window.ts";

function TrackCrops({ scene, track }: { scene: Scene; track: Track }) {
  const window = useApp((state) => state.window);
  const room = useStore(lanesLive, ({ size }) => size.width - HEADER_WIDTH);
  const crops = useCrops(track, framesIn(windowOf({ window }, scene.video)), room);
  const current = useApp(({ frame }) => crops?.slots.findLast((slot) => slot.frame <= frame)?.frame);
  return (
    <>
      <div className="crop-owner" style={{ width: units(HEADER_WIDTH) }}>
        <IdChip id={track.id} />
        <span className="truncate">{captionOf(scene, track)}</span>
      </div>
      <div className="crops" style={{ gap: units(CROP_GAP) }}>
        {crops?.slots.map((slot, index) => (
          <Crop key={index} {...slot} size={crops.size} isCurrent={slot.frame === current} />
        )) ?? <LoaderCircle className="quiet" aria-label="Loading" />}
      </div>
    </>
  );
}

/** The selected track through time, where a switch of identity is plain to see. */
export function CropStrip() {
  const scene = useApp((state) => state.scene);
  const track = useApp((state) => state.scene?.track.get(state.selection.at(-1) ?? 0));
  return (
    <div className="crop-strip" role="group" aria-label="Crops of the selected track">
      {scene && track ? (
        <TrackCrops key={track.key} scene={scene} track={track} />
      ) : (
        <p className="hint">
          Select a track to see its crops through time. A switch of identity stands out there.
        </p>
      )}
    </div>
  );
}
