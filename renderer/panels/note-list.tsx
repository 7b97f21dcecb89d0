import { Pencil, Plus, Trash2 } from "lucide-react";
import { addNote } from "../commands/add-note.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { Empty, IdChip } from "../controls/fields.tsx";
import { showNoteDialog } from "../dialogs/text-dialogs.tsx";
import { apply } from "../state/editing.ts";
import { goTo } from "../state/playhead.ts";
import type { Scene } from "../state/scene.ts";
import { select } from "../state/selection.ts";

export function NoteList({ scene }: { scene: Scene }) {
  const add = (
    <CommandButton command={addNote} icon={Plus} className="outlined" showsKey>
      Add a note
    </CommandButton>
  );
  if (scene.notes.length === 0)
    return (
      <Empty title="No notes">
        <p>Leave a remark on a frame or a track for the next person.</p>
        {add}
      </Empty>
    );
  return (
    <div className="details">
      {scene.notes.map((note) => {
        const track = scene.track.get(note.track ?? 0);
        const visit = () => {
          goTo(note.frame);
          if (track) select([track.key]);
        };
        return (
          <article key={note.key} className="note">
            <header className="row">
              {track && <IdChip id={track.id} />}
              <Button className="link" onClick={visit}>
                Frame {note.frame}
              </Button>
              <span className="quiet grow truncate">{note.author}</span>
              <Button icon={Pencil} title="Edit the note" onClick={() => void showNoteDialog(note)} />
              <Button
                icon={Trash2}
                title="Remove the note"
                onClick={() => void apply({ type: "remove", kind: "note", key: note.key })}
              />
            </header>
            <p>{note.text}</p>
          </article>
        );
      })}
      {add}
    </div>
  );
}
