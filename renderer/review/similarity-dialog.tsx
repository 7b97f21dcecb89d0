import { LoaderCircle } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import type { Similarity } from "../../shared/calls/review.ts";
import type { Track } from "../../shared/project/records.ts";
import { countFrames, extentOf } from "../../shared/project/track-facts.ts";
import { intersect } from "../../shared/range.ts";
import { count } from "../../shared/edits/wording.ts";
import { Button } from "../controls/command-button.tsx";
import { Empty } from "../controls/fields.tsx";
import { Dialog, showDialog, type Close } from "../dialogs/dialog.tsx";
import { engine } from "../engine.ts";
import { apply } from "../state/editing.ts";
import type { Scene } from "../state/scene.ts";
import { visit } from "../state/spotlight.ts";
import { getState } from "../state/store.ts";
import { CropRows } from "./crop-rows.tsx";
import { SCALE, SimilarityMatrix, type Cell } from "./similarity-matrix.tsx";
import { useLooked } from "./use-looked.ts";

export const showSimilarityDialog = (scene: Scene) =>
  showDialog((close) => <SimilarityDialog scene={scene} close={close} />);

const framesShared = (a: Track, b: Track) => countFrames(intersect(a.spans, b.spans));

/** Of the tracks that are never in the picture together, and so could be one object. */
function likeliestPair(tracks: Track[], cells: number[][]): Cell {
  const pairs = tracks.flatMap((_, row) => tracks.map((_, column): Cell => [row, column]));
  const worth = ([row, column]: Cell) =>
    row >= column ? -2 : cells[row]![column]! - +(framesShared(tracks[row]!, tracks[column]!) > 0);
  return pairs.reduce((best, pair) => (worth(pair) > worth(best) ? pair : best));
}

function Comparison({ scene, similarity, close }: { scene: Scene; similarity: Similarity; close: Close }) {
  const tracks = similarity.tracks.map(({ track }) => scene.track.get(track)!);
  const [picked, setPicked] = useState<Cell | null>(null);
  const [row, column] = picked ?? likeliestPair(tracks, similarity.cells);
  const [a, b] = [tracks[row]!, tracks[column]!];
  const crops = useMemo(() => {
    const [first, second] = [similarity.tracks[row]!, similarity.tracks[column]!];
    return [{ track: first.track, afterTrack: second.track, before: first.places, after: second.places }];
  }, [similarity, row, column]);
  const shared = framesShared(a, b);
  const showBoth = () => {
    close();
    visit(Math.max(extentOf(a).first, extentOf(b).first), [...new Set([a.key, b.key])]);
  };
  const merge = () => {
    close();
    void apply({ type: "merge", tracks: [a.key, b.key] });
  };
  const remark =
    a === b
      ? "Its first half against its second. A low figure suggests a switch."
      : shared > 0
        ? `Both are in the picture for ${count(shared, "frame")}.`
        : "They are never in the picture together, so they could be one object.";
  return (
    <div className="similarity">
      <SimilarityMatrix
        ids={tracks.map(({ id }) => id)}
        cells={similarity.cells}
        chosen={[row, column]}
        onChoose={setPicked}
      />
      <div>
        <div className="card" role="group" aria-label="Comparison">
          <strong>
            {a === b ? `${a.id} with itself` : `${a.id} and ${b.id}`}:{" "}
            {Math.round(similarity.cells[row]![column]! * 100)}% alike
          </strong>
          <CropRows scene={scene} rows={crops} />
          <p className="hint">{remark}</p>
          <div className="row">
            <Button className="outlined grow" onClick={showBoth}>
              Show on the stage
            </Button>
            <Button className="outlined grow" disabled={a === b} onClick={merge}>
              Merge
            </Button>
          </div>
        </div>
        <div className="row hint">
          unlike <span className="grow scale" style={{ background: SCALE }} /> alike
        </div>
        {tracks.length < scene.tracks.length && (
          <p className="hint">
            The longest {tracks.length} of {count(scene.tracks.length, "track")}. Select a range of frames or
            a track first to see others.
          </p>
        )}
      </div>
    </div>
  );
}

function SimilarityDialog({ scene, close }: { scene: Scene; close: Close }) {
  const load = useCallback(() => {
    const { range, selection } = getState();
    return engine.similarity({ video: scene.video.key, range: range ?? undefined, track: selection[0] });
  }, [scene]);
  const { value, failure } = useLooked(load);
  return (
    <Dialog title="How alike the tracks look" close={close} className="similarity-dialog">
      {failure ? (
        <p className="failure">{failure}</p>
      ) : value?.looked !== 1 ? (
        <Empty
          icon={<LoaderCircle className="spin" />}
          title={`Comparing looks: ${Math.floor((value?.looked ?? 0) * 100)}%`}
        />
      ) : value.tracks.length === 0 ? (
        <Empty title="No track is clearly seen in these frames" />
      ) : (
        <Comparison scene={scene} similarity={value} close={close} />
      )}
    </Dialog>
  );
}
