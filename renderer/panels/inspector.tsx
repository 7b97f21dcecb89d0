import { GraduationCap, MessageSquareText, SlidersVertical, type LucideIcon } from "lucide-react";
import { Tabs } from "radix-ui";
import { useDeferredValue, type ComponentType } from "react";
import { LearnTab } from "../learning/learn-tab.tsx";
import { QualityTab } from "../quality/quality-tab.tsx";
import { ReviewTab } from "../review/review-tab.tsx";
import { focusStage } from "../stage/focus-stage.ts";
import type { Scene } from "../state/scene.ts";
import { setState, useApp } from "../state/store.ts";
import { NoteList } from "./note-list.tsx";
import { SelectionActions } from "./selection-actions.tsx";
import { TrackDetails } from "./track-details.tsx";
import { TrackList } from "./track-list.tsx";

/** A tab with an icon shows that in place of its title. */
const TABS: Record<string, { Panel: ComponentType<{ scene: Scene }>; Icon?: LucideIcon }> = {
  Tracks: { Panel: TrackList },
  Review: { Panel: ReviewTab },
  Quality: { Panel: QualityTab },
  Learn: { Panel: LearnTab, Icon: GraduationCap },
  Details: { Panel: TrackDetails, Icon: SlidersVertical },
  Notes: { Panel: NoteList, Icon: MessageSquareText },
};

export function Inspector({ scene }: { scene: Scene }) {
  const tab = useApp((state) => state.tab);
  const doubts = useApp((state) => state.queue?.total);
  // With thousands of tracks these are the slowest things to update, and the stage should not wait for them.
  const deferred = useDeferredValue(scene);
  const counts: Record<string, number | undefined> = {
    Tracks: scene.tracks.length,
    Review: doubts,
    Notes: scene.notes.length,
  };
  return (
    <Tabs.Root className="inspector" value={tab} onValueChange={(next) => setState({ tab: next })}>
      <Tabs.List className="tabs" aria-label="Panels">
        {Object.entries(TABS).map(([title, { Icon }]) => (
          <Tabs.Trigger key={title} value={title} title={Icon && title} onPointerUp={focusStage}>
            {Icon ? <Icon aria-label={title} /> : title}
            {Boolean(counts[title]) && (
              <span className="badge">{counts[title]!.toLocaleString("en", { notation: "compact" })}</span>
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {Object.entries(TABS).map(([title, { Panel }]) => (
        <Tabs.Content
          key={title}
          value={title}
          tabIndex={-1}
          forceMount={title === "Tracks" || undefined}
          hidden={tab !== title}
        >
          <Panel scene={title === "Tracks" || title === "Quality" ? deferred : scene} />
        </Tabs.Content>
      ))}
      {tab !== "Review" && tab !== "Learn" && <SelectionActions scene={scene} />}
    </Tabs.Root>
  );
}
