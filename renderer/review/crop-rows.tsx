import { ArrowRight } from "lucide-react";
import { useEffect, useReducer } from "react";
import type { Anchor, Key } from "../../shared/project/records.ts";
import type { CropRow } from "../../shared/review/doubt.ts";
import { Crop } from "../controls/crop.tsx";
import { IdChip } from "../controls/fields.tsx";
import { colourOf } from "../controls/theme.ts";
import type { Scene } from "../state/scene.ts";
import { layOutRows, loadedCrop, loadCrops } from "./row-crops.ts";

/** Objects before a moment and after it, each side under the ID that it has now. */
export function CropRows({ scene, rows }: { scene: Scene; rows: CropRow[] }) {
  const { video } = scene;
  const layout = layOutRows(rows);
  const [, repaint] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    let wanted = true;
    void loadCrops(video, layOutRows(rows), () => wanted).then((isNew) => isNew && repaint());
    return () => void (wanted = false);
  }, [video, rows]);
  if (video.path === null) return null;

  const side = (key: Key, places: Anchor[]) => {
    const id = scene.track.get(key)?.id;
    if (places.length === 0 || id === undefined) return <div className="crop-side hint">no box</div>;
    return (
      <div className="crop-side" style={{ borderColor: colourOf(id) }}>
        {places.map((place, index) => (
          <Crop
            key={index}
            frame={place.frame}
            picture={loadedCrop(video, layout.slot, place)}
            size={layout.slot}
          />
        ))}
        <IdChip id={id} />
      </div>
    );
  };
  return layout.rows.map(({ track, afterTrack, before, after }, index) => (
    <div key={index} className="crop-row">
      {side(track, before)}
      <small className="crop-arrow">
        <ArrowRight aria-hidden />
        {track === afterTrack ? "now" : "same?"}
      </small>
      {side(afterTrack, after)}
    </div>
  ));
}
