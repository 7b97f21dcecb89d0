import { RadioGroup } from "radix-ui";
import { useState, type InputHTMLAttributes, type ReactNode } from "react";
import { focusStage } from "../stage/focus-stage.ts";
import { colourOf } from "./theme.ts";

export const IdChip = ({ id }: { id: number }) => (
  <span className="id-chip" style={{ background: colourOf(id) }}>
    {id}
  </span>
);

export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className="field" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      <div className="row">{children}</div>
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}

export function Check({
  label,
  checked,
  onChange,
  disabled,
}: {
  label: string;
  checked: boolean;
  onChange: (on: boolean) => void;
  disabled?: boolean;
}) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}

export function Segments<Value extends string>(props: {
  label: string;
  value: Value;
  options: Partial<Record<Value, string | false>>;
  onChange: (value: Value) => void;
}) {
  return (
    <RadioGroup.Root
      className="segments"
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
      // Outside a dialog, the next key is meant for the stage.
      onPointerUp={({ currentTarget }) => !currentTarget.closest("[role=dialog]") && focusStage()}
    >
      {Object.entries<string | false | undefined>(props.options).map(
        ([value, title]) =>
          title && (
            <RadioGroup.Item key={value} value={value}>
              {title}
            </RadioGroup.Item>
          ),
      )}
    </RadioGroup.Root>
  );
}

/** Shows a live value, and hands on what was typed at Enter or on leaving. Esc drops it. */
export function CommitInput({
  value,
  onCommit,
  ...rest
}: Omit<InputHTMLAttributes<HTMLInputElement>, "value"> & {
  value: string;
  onCommit: (text: string) => void;
}) {
  // The handler of the moment when typing began, since a click elsewhere may select another track before the blur.
  const [typed, setTyped] = useState<{ text: string; commit: typeof onCommit } | null>(null);
  return (
    <input
      {...rest}
      value={typed?.text ?? value}
      onChange={({ target }) => setTyped({ text: target.value, commit: typed?.commit ?? onCommit })}
      onFocus={({ target }) => target.select()}
      onBlur={({ target }) => {
        if (typed && target.checkValidity()) typed.commit(typed.text.trim());
        setTyped(null);
      }}
      onKeyDown={({ key }) => {
        if (key === "Escape") setTyped(null);
        if (key === "Enter") focusStage();
        // Once React has dropped the typed text.
        if (key === "Escape") window.setTimeout(focusStage);
      }}
    />
  );
}

export function Empty({ icon, title, children }: { icon?: ReactNode; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      {icon}
      <strong>{title}</strong>
      {children}
    </div>
  );
}
