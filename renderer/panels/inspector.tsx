import { Tabs } from "radix-ui";
import { useDeferredValue } from "react";
import { focusStage } from "../stage/focus-stage.ts";
import type { Scene } from "../state/scene.ts";
import { setState, useApp } from "../state/store.ts";
import { NoteList } from "./note-list.tsx";
import { SelectionActions } from "./selection-actions.tsx";
import { TrackDetails } from "./track-details.tsx";
import { TrackList } from "./track-list.tsx";

export function Inspector({ scene }: { scene: Scene }) {
  const tab = useApp((state) => state.tab);
  // With thousands of tracks the list is the slowest thing to update, and the stage should not wait for it.
  const listed = useDeferredValue(scene);
  const counts = { Tracks: scene.tracks.length, Details: 0, Notes: scene.notes.length };
  return (
    <Tabs.Root className="inspector" value={tab} onValueChange={(next) => setState({ tab: next })}>
      <Tabs.List className="tabs" aria-label="Panels">
        {Object.entries(counts).map(([title, count]) => (
          <Tabs.Trigger key={title} value={title} onPointerUp={focusStage}>
            {title}
            {count > 0 && <span className="badge">{count.toLocaleString("en")}</span>}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content value="Tracks" tabIndex={-1} forceMount hidden={tab !== "Tracks"}>
        <TrackList scene={listed} />
      </Tabs.Content>
      <Tabs.Content value="Details" tabIndex={-1}>
        <TrackDetails scene={scene} />
      </Tabs.Content>
      <Tabs.Content value="Notes" tabIndex={-1}>
        <NoteList scene={scene} />
      </Tabs.Content>
      <SelectionActions scene={scene} />
    </Tabs.Root>
  );
}
