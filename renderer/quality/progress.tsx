import { useMemo } from "react";
import { countFrames } from "../../shared/project/track-facts.ts";
import { tally } from "../../shared/quality/tally.ts";
import { lengthOf, subtract } from "../../shared/range.ts";
import { Button } from "../controls/command-button.tsx";
import type { Scene } from "../state/scene.ts";
import { visit } from "../state/spotlight.ts";
import { setState, useApp } from "../state/store.ts";
import { Meter, Section } from "./section.tsx";
import { TimeChart } from "./time-chart.tsx";

export function Progress({ scene }: { scene: Scene }) {
  const { frames } = scene.video;
  const sums = useMemo(() => tally(scene.tracks, scene.marks.checked), [scene]);
  const viewed = useApp((state) => state.viewed);
  const unviewed = subtract([{ first: 1, last: frames }], viewed);
  const [longest] = unviewed.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const watchLongest = () => {
    visit(longest!.first, []);
    setState({ playing: true });
  };
  return (
    <Section title="Progress">
      <Meter title="Tracks checked" done={sums.checkedTracks} total={sums.tracks} />
      <Meter title="Boxes checked" done={sums.checkedBoxes} total={sums.boxes} />
      <Meter title="Frames viewed" done={frames - countFrames(unviewed)} total={frames} />
      {longest && (
        <>
          <TimeChart label="Frames that nobody has viewed" frames={frames} height={1} className="unviewed">
            <path
              d={unviewed
                .map((range) => `M${range.first - 1} 0h${lengthOf(range)}v1H${range.first - 1}`)
                .join("")}
            />
          </TimeChart>
          <div className="row spread">
            <span className="hint">Amber: nobody has looked.</span>
            <Button
              className="link"
              title="Play the longest stretch that nobody has viewed"
              onClick={watchLongest}
            >
              Play {longest.first}–{longest.last}
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}
