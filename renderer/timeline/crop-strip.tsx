import { LRUCache } from "lru-cache";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { frameFrom } from "../../shared/project/box-at.ts";
import type { Track, Video } from "../../shared/project/records.ts";
import { extentOf } from "../../shared/project/track-facts.ts";
import { intersect, lengthOf, type Range } from "../../shared/range.ts";
import { IdChip } from "../controls/fields.tsx";
import { layoutScale, units } from "../controls/theme.ts";
import { pictures } from "../engine.ts";
import { grow } from "../stage/handles.ts";
import { fetchBox } from "../state/chunks.ts";
import { goTo } from "../state/playhead.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";
import { useStore } from "zustand";
import { lanesLive } from "./layout.ts";
import { HEADER_WIDTH } from "./measures.ts";
import { framesIn, windowOf } from "./window.ts";

const CROP = { width: 46, height: 56 };
const GAP = 2;
/** So that tabbing through tracks, or zooming, decodes nothing on the way. */
const SETTLE_MILLISECONDS = 120;

const crops = new LRUCache<string, ImageData>({
  maxSize: 24 * 2 ** 20,
  sizeCalculation: ({ data }) => data.length,
});

/** Frames spread over the part of a track that the timeline shows. */
function framesFor(track: Track, shown: Range, slots: number): number[] {
  const [range = extentOf(track)] = intersect([extentOf(track)], [shown]);
  const count = Math.min(slots, lengthOf(range));
  const spread = Array.from(
    { length: count },
    (_, slot) => range.first + Math.round((slot * (lengthOf(range) - 1)) / Math.max(1, count - 1)),
  );
  return [...new Set(spread.flatMap((frame) => frameFrom(track, frame) ?? []))];
}

async function fetchCrop(video: Video, track: Track, frame: number): Promise<ImageData | undefined> {
  const box = await fetchBox(track, frame);
  if (!box?.width || !box.height) return undefined;
  const place = { ...grow(box, Math.min(box.width, box.height) * 0.1), frame };
  const name = `${video.fingerprint} ${Object.values(place).join()}`;
  if (!crops.has(name)) {
    const sharpness = devicePixelRatio * layoutScale();
    const size = { width: Math.round(CROP.width * sharpness), height: Math.round(CROP.height * sharpness) };
    const [picture] = (await pictures.crops({ video: video.key, size, places: [place] })) ?? [];
    if (picture) crops.set(name, new ImageData(new Uint8ClampedArray(picture.data), picture.width));
  }
  return crops.get(name);
}

function Crop({
  frame,
  image,
  isCurrent,
}: {
  frame: number;
  image: ImageData | undefined;
  isCurrent: boolean;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => image && canvas.current?.getContext("2d")!.putImageData(image, 0, 0), [image]);
  return (
    <button
      type="button"
      className="crop"
      aria-label={`Go to frame ${frame}`}
      aria-current={isCurrent}
      tabIndex={-1}
      style={{ width: units(CROP.width), height: units(CROP.height) }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => goTo(frame)}
    >
      {image && <canvas ref={canvas} width={image.width} height={image.height} />}
      <span>{frame}</span>
    </button>
  );
}

function TrackCrops({ scene, track }: { scene: Scene; track: Track }) {
  const { video } = scene;
  const window = useApp((state) => state.window);
  const slots = useStore(lanesLive, ({ size }) =>
    Math.floor((size.width - HEADER_WIDTH) / (CROP.width + GAP)),
  );
  const frames = useMemo(
    () => framesFor(track, framesIn(windowOf({ window }, video)), slots),
    [track, window, video, slots],
  );
  const current = useApp(({ frame }) => frames.findLast((other) => other <= frame));
  const [images, setImages] = useState<ReadonlyMap<number, ImageData | undefined>>(new Map());

  useEffect(() => {
    let wanted = true;
    async function load() {
      for (const frame of frames) {
        const image = await fetchCrop(video, track, frame);
        if (!wanted) return;
        setImages((old) => new Map(frames.map((other) => [other, other === frame ? image : old.get(other)])));
      }
    }
    // The stage says why a video cannot be read.
    const timer = setTimeout(() => void load().catch(() => undefined), SETTLE_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [video, track, frames]);

  return (
    <>
      <div className="crop-owner" style={{ width: units(HEADER_WIDTH) }}>
        <IdChip id={track.id} />
        <span className="truncate">{captionOf(scene, track)}</span>
      </div>
      <div className="crops" style={{ gap: units(GAP) }}>
        {frames.map((frame, slot) => (
          <Crop key={slot} frame={frame} image={images.get(frame)} isCurrent={frame === current} />
        ))}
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
