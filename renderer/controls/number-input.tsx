import { useState } from "react";

interface Props {
  label: string;
  value: number;
  min?: number;
  max?: number;
  step?: "any";
  onChange: (value: number) => void;
}

/** Hands on only valid numbers, and meanwhile shows whatever is being typed. */
export function NumberInput({ label, value, onChange, ...limits }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="number"
      aria-label={label}
      required
      {...limits}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.checkValidity()) onChange(target.valueAsNumber);
      }}
      onBlur={({ target }) => target.checkValidity() && setTyped(null)}
    />
  );
}
