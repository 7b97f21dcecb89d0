import { count } from "../../shared/edits/wording.ts";
import type { Label } from "../../shared/project/records.ts";
import { crowding, ofLabel, tally } from "../../shared/quality/tally.ts";
import { ShortList } from "../controls/short-list.tsx";
import type { Scene } from "../state/scene.ts";
import { percent, Section } from "./section.tsx";
import { TimeChart } from "./time-chart.tsx";

const COLUMNS = 150;

function LabelCount({ scene: { video, marks, ...scene }, label }: { scene: Scene; label: Label }) {
  const tracks = ofLabel(scene.tracks, label.key);
  const sums = tally(tracks, marks.checked);
  const counts = [...crowding(tracks, video.frames, Math.min(COLUMNS, video.frames))];
  const most = Math.max(1, ...counts);
  const steps = counts.map((number) => `V${most - number}h${video.frames / counts.length}`);
  return (
    <div className="label-count">
      <div className="row spread">
        <strong className="truncate">{label.name}</strong>
        <span className="hint">up to {most} at once</span>
      </div>
      <TimeChart label={`${label.name} over time`} frames={video.frames} height={most} className="crowding">
        <path d={`M0 ${most}${steps.join("")}V${most}`} />
      </TimeChart>
      <p className="hint">
        {count(sums.tracks, "track")} · {count(sums.boxes, "box", "boxes")} ·{" "}
        {count(sums.keyframes, "keyframe")} · {percent(sums.checkedBoxes / sums.boxes)} checked
      </p>
    </div>
  );
}

export function LabelCounts({ scene }: { scene: Scene }) {
  const used = new Set(scene.tracks.map(({ label }) => label));
  const labels = [...scene.labels.values()].filter(({ key }) => used.has(key));
  if (labels.length === 0) return null;
  return (
    <Section title="Labels over time">
      <ShortList label="Labels" items={labels}>
        {(label) => <LabelCount scene={scene} label={label} />}
      </ShortList>
    </Section>
  );
}
