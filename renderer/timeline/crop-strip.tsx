import { LoaderCircle } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { useStore } from "zustand";
import type { Size } from "../../shared/box.ts";
import type { Track } from "../../shared/project/records.ts";
import type { Picture } from "../../shared/video.ts";
import { IdChip } from "../controls/fields.tsx";
import { units } from "../controls/theme.ts";
import { goTo } from "../state/playhead.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { lanesLive } from "./layout.ts";
import { HEADER_WIDTH } from "./measures.ts";
import { CROP_GAP, useCrops } from "./use-crops.ts";
import { framesIn, windowOf } from "./window.ts";

function Crop({
  frame,
  picture,
  size,
  isCurrent,
}: {
  frame: number;
  picture?: Picture;
  size: Size;
  isCurrent: boolean;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (picture)
      canvas.current
        ?.getContext("2d")!
        .putImageData(new ImageData(new Uint8ClampedArray(picture.data), picture.width), 0, 0);
  }, [picture]);
  return (
    <button
      type="button"
      className="crop"
      aria-label={`Go to frame ${frame}`}
      aria-current={isCurrent}
      tabIndex={-1}
      style={{ width: units(size.width), height: units(size.height) }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => goTo(frame)}
    >
      {picture && <canvas ref={canvas} width={picture.width} height={picture.height} />}
      <span>{frame}</span>
    </button>
  );
}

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
