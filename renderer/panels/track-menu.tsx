import { useState, type MouseEvent, type ReactNode } from "react";
import { markChecked } from "../commands/check.ts";
import { tightenBox } from "../commands/click-to-box.ts";
import { deleteBox, deleteFromHere, deleteTracks } from "../commands/delete.ts";
import { followBackward, followForward, retrack } from "../commands/follow.ts";
import { toggleHidden } from "../commands/hide.ts";
import { toggleLock } from "../commands/lock.ts";
import { showLookAlikes } from "../commands/look-alikes.ts";
import { merge } from "../commands/merge.ts";
import { outside } from "../commands/outside.ts";
import { setId } from "../commands/set-id.ts";
import { split } from "../commands/split.ts";
import { swap } from "../commands/swap.ts";
import { CommandItems, Menu } from "../controls/menu.tsx";
import { getState } from "../state/store.ts";

const GROUPS = [
  [swap, merge, split, setId, showLookAlikes],
  [followForward, followBackward, retrack, tightenBox],
  [markChecked, toggleLock, toggleHidden],
  [outside, deleteBox, deleteFromHere, deleteTracks],
];

/** Gives whatever is inside it a menu of the selected tracks' commands, at a right click. */
export function TrackMenu({ children }: { children: ReactNode }) {
  const [at, setAt] = useState<{ left: number; top: number } | null>(null);
  function open(event: MouseEvent) {
    if (!(event.target as Element).closest("[data-surface], [role=listbox]")) return;
    event.preventDefault();
    if (getState().selection.length > 0) setAt({ left: event.clientX, top: event.clientY });
  }
  return (
    <div className="contents" onContextMenu={open}>
      {children}
      {at && (
        <Menu
          key={`${at.left} ${at.top}`}
          open
          onClose={() => setAt(null)}
          trigger={<span className="menu-anchor" aria-label="Track" style={at} />}
        >
          <CommandItems groups={GROUPS} />
        </Menu>
      )}
    </div>
  );
}
