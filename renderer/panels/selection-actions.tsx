import { CircleCheck, EyeOff, Lock, Trash2 } from "lucide-react";
import { markChecked } from "../commands/check.ts";
import { contextOf, isEnabled } from "../commands/command.ts";
import { deleteTracks } from "../commands/delete.ts";
import { fillGap } from "../commands/fill-gap.ts";
import { toggleHidden } from "../commands/hide.ts";
import { toggleLock } from "../commands/lock.ts";
import { merge } from "../commands/merge.ts";
import { setId } from "../commands/set-id.ts";
import { split } from "../commands/split.ts";
import { swap } from "../commands/swap.ts";
import { CommandButton } from "../controls/command-button.tsx";
import { IdChip } from "../controls/fields.tsx";
import { tracksOf, type Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";

const NAMED = { Swap: swap, Merge: merge, Split: split, "Set ID": setId };

/** The edits that are used most, with their keys, so that the keys get learned. */
export function SelectionActions({ scene }: { scene: Scene }) {
  const selection = useApp((state) => state.selection);
  const hasGap = useApp((state) => isEnabled(fillGap, contextOf(state)));
  if (selection.length === 0) return null;
  return (
    <div className="selection-actions" role="toolbar" aria-label="Selected tracks">
      <div className="row">
        <span className="row grow">
          {selection.length > 3
            ? `${selection.length} tracks`
            : tracksOf(scene, selection).map(({ key, id }) => <IdChip key={key} id={id} />)}
          {hasGap && (
            <CommandButton command={fillGap} className="link" showsKey>
              Fill the gap
            </CommandButton>
          )}
        </span>
        <CommandButton command={markChecked} icon={CircleCheck} />
        <CommandButton command={toggleLock} icon={Lock} />
        <CommandButton command={toggleHidden} icon={EyeOff} />
        <CommandButton command={deleteTracks} icon={Trash2} />
      </div>
      <div className="identity-actions">
        {Object.entries(NAMED).map(([name, command]) => (
          <CommandButton key={name} command={command} className="outlined" showsKey>
            {name}
          </CommandButton>
        ))}
      </div>
    </div>
  );
}
