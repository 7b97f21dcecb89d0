import type { ReactNode } from "react";
import type { Range } from "../../shared/range.ts";
import { Field } from "./fields.tsx";
import { NumberInput } from "./number-input.tsx";

interface Props {
  range: Range;
  frames: number;
  onChange: (range: Range) => void;
  hint?: ReactNode;
  children?: ReactNode;
}

export function FramesField({ range, frames, onChange, hint, children }: Props) {
  const { first, last } = range;
  return (
    <Field label="Frames" hint={first > last ? "The first frame is after the last." : hint}>
      <NumberInput
        label="First frame"
        min={1}
        max={frames}
        value={first}
        onChange={(first) => onChange({ first, last })}
      />
      <span className="quiet">to</span>
      <NumberInput
        label="Last frame"
        min={1}
        max={frames}
        value={last}
        onChange={(last) => onChange({ first, last })}
      />
      {children}
    </Field>
  );
}

/** Undefined where the range leaves nothing out. */
export const partOf = (range: Range | null, frames: number): Range | undefined =>
  range && (range.first > 1 || range.last < frames) ? range : undefined;
