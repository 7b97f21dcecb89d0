import { useState } from "react";
import type { Track } from "../../shared/project/records.ts";
import { ALL_FRAMES, fromFrame, type Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { Field, Segments } from "../controls/fields.tsx";
import { applyOrThrow } from "../state/editing.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

interface Subject {
  track: Track;
  frame: number;
  range: Range | null;
  roster: string[];
}

export const showSetIdDialog = (subject: Subject) =>
  showDialog((close) => <SetIdDialog {...subject} close={close} />);

function SetIdDialog({ track, frame, range, roster, close }: Subject & { close: Close }) {
  const [text, setText] = useState("");
  const [scope, setScope] = useState<"track" | "onward" | "range">(range ? "range" : "track");
  async function run() {
    const typed = text.trim().toLowerCase();
    const place = roster.findIndex((name) => name.toLowerCase() === typed) + 1;
    if (!place && !/^\d{1,9}$/.test(typed))
      throw new UserError(
        `Type a whole number of up to nine digits${roster.length > 0 ? ", or a name from the roster" : ""}.`,
      );
    const frames = { track: ALL_FRAMES, onward: fromFrame(frame), range: range ?? ALL_FRAMES }[scope];
    await applyOrThrow({ type: "setId", track: track.key, id: place || Number(typed), range: frames });
    close();
  }
  return (
    <Dialog title={`Set the ID of track ${track.id}`} close={close} submit={{ title: "Set ID", run }}>
      <Field label="New ID">
        <input
          className="grow"
          aria-label="New ID"
          data-autofocus
          required
          list="roster"
          autoComplete="off"
          placeholder={roster.length > 0 ? "A number or a name" : "A number"}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <datalist id="roster">
          {roster.map((name, index) => (
            <option key={index} value={name} />
          ))}
        </datalist>
      </Field>
      <Field label="For">
        <Segments
          label="For"
          value={scope}
          onChange={setScope}
          options={{
            track: "The whole track",
            onward: `From frame ${frame}`,
            range: range ? `${range.first}–${range.last}` : false,
          }}
        />
      </Field>
    </Dialog>
  );
}
