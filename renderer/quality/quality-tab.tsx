import type { Scene } from "../state/scene.ts";
import "../styles/quality.css";
import { ExportChecks } from "./export-checks.tsx";
import { LabelCounts } from "./label-counts.tsx";
import { Progress } from "./progress.tsx";
import { Reference } from "./reference.tsx";
import { SpotChecks } from "./spot-checks.tsx";

export const QualityTab = ({ scene }: { scene: Scene }) => (
  <div key={scene.video.key} className="quality">
    <Progress scene={scene} />
    <SpotChecks scene={scene} />
    <Reference scene={scene} />
    <LabelCounts scene={scene} />
    <ExportChecks scene={scene} />
  </div>
);
