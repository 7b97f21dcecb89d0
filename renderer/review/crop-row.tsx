import { ArrowRight } from "lucide-react";
import { useEffect, useMemo, useReducer } from "react";
import type { Anchor, Key } from "../../shared/project/records.ts";
import type { CropRow as Row } from "../../shared/review/doubt.ts";
import { Crop } from "../controls/crop.tsx";
import { colourOf } from "../controls/theme.ts";
import { IdChip } from "../controls/fields.tsx";
import type { Scene } from "../state/scene.ts";
import { layOutRow, loadedCrops, loadRowCrops } from "./row-crops.ts";

/** An object before a moment and after it, each side under the ID that it has now. */
export function CropRow({ scene, row }: { scene: Scene; row: Row }) {
  const { video } = scene;
  const layout = useMemo(() => layOutRow(row), [row]);
  const [, repaint] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    let wanted = video.path !== null;
    void loadRowCrops(video, layout, () => wanted).then(repaint);
    return () => void (wanted = false);
  }, [video, layout]);
  if (video.path === null) return null;

  const pictures = loadedCrops(video, layout);
  const side = (key: Key, places: Anchor[], first: number) => {
    const id = scene.track.get(key)?.id;
    if (places.length === 0 || id === undefined) return <div className="crop-side hint">no box</div>;
    return (
      <div className="crop-side" style={{ borderColor: colourOf(id) }}>
        {places.map(({ frame }, index) => (
          <Crop key={index} frame={frame} picture={pictures?.[first + index]} size={layout.slot} />
        ))}
        <IdChip id={id} />
      </div>
    );
  };
  return (
    <div className="crop-row">
      {side(row.track, layout.before, 0)}
      <ArrowRight className="quiet" aria-hidden />
      {side(row.afterTrack, layout.after, layout.before.length)}
    </div>
  );
}
