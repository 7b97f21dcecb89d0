import { useState } from "react";
import type { Edit, EditOf } from "../../shared/edits/edit.ts";
import { applyOrThrow } from "../state/editing.ts";
import type { Scene } from "../state/scene.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

interface TextRequest {
  title: string;
  hint: string;
  text: string;
  required: boolean;
  toEdit: (text: string) => Edit;
}

function TextDialog({ title, hint, text: initial, required, toEdit, close }: TextRequest & { close: Close }) {
  const [text, setText] = useState(initial);
  return (
    <Dialog
      title={title}
      close={close}
      submit={{ title: "Save", run: () => applyOrThrow(toEdit(text)).then(() => close()) }}
    >
      <textarea
        aria-label={title}
        data-autofocus
        rows={6}
        required={required}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
          key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
        }
      />
      <p className="hint">{hint}</p>
    </Dialog>
  );
}

const showTextDialog = (request: TextRequest) =>
  showDialog((close) => <TextDialog {...request} close={close} />);

export const showNoteDialog = (note: Omit<EditOf<"saveNote">, "type">) =>
  showTextDialog({
    title: `Note in frame ${note.frame}`,
    hint: "Saved with your user name, for the next person.",
    text: note.text,
    required: true,
    toEdit: (text) => ({ ...note, type: "saveNote", text }),
  });

function namesIn(text: string): string[] {
  const [, count, noun] = /^(\d{1,3})\s+(\D+)$/.exec(text.trim()) ?? [];
  if (count && !noun!.includes("\n"))
    return Array.from({ length: Number(count) }, (_, index) => `${noun} ${index + 1}`);
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export const showRosterDialog = ({ video, roster }: Scene) =>
  showTextDialog({
    title: "Roster",
    hint: "One name a line, or a count such as “4 fish”. The first is ID 1. The keys 1 to 9 then give the selected track that identity.",
    text: roster.join("\n"),
    required: false,
    toEdit: (text) => ({ type: "saveRoster", video: video.key, names: namesIn(text) }),
  });
