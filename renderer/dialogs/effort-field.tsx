import type { ReactNode } from "react";
import { PRESETS, type Preset } from "../../shared/model-info.ts";
import { Field, Segments } from "../controls/fields.tsx";

const TITLES: Record<Preset, string> = { fast: "Fast", balanced: "Balanced", best: "Best" };

/** An estimate is rough, and so is its wording. */
function nameDuration(seconds: number): string {
  if (seconds < 10) return `${Math.max(Math.round(seconds), 1)} s`;
  if (seconds < 55) return `${5 * Math.round(seconds / 5)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${Math.round(seconds / 1800) / 2} h`;
}

export function EffortField(props: {
  value: Preset;
  onChange: (preset: Preset) => void;
  hint: ReactNode;
  /** How long each preset is expected to take, where that is known. */
  seconds?: Record<Preset, number>;
}) {
  const { value, onChange, hint, seconds } = props;
  const titleOf = (preset: Preset) => TITLES[preset] + (seconds ? ` · ${nameDuration(seconds[preset])}` : "");
  const options = Object.fromEntries(PRESETS.map((preset) => [preset, titleOf(preset)]));
  return (
    <Field label="Effort" hint={hint}>
      <Segments label="Effort" value={value} onChange={onChange} options={options} />
    </Field>
  );
}
