import { useVirtualizer } from "@tanstack/react-virtual";
import { CircleCheck, Ellipsis, EyeOff, ListChecks, Lock, Search, Sparkles } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type MouseEvent } from "react";
import type { Track } from "../../shared/project/records.ts";
import { extentOf, isChecked, meanScore } from "../../shared/project/track-facts.ts";
import { autoTrack } from "../commands/auto-track.ts";
import { dropPoorTracks } from "../commands/drop-poor-tracks.ts";
import { findTrack } from "../commands/focus-field.ts";
import { showAll } from "../commands/hide.ts";
import { importFile } from "../commands/import-tracks.ts";
import { newTrack } from "../commands/new-track.ts";
import { Button, CommandButton, Key } from "../controls/command-button.tsx";
import { Empty, IdChip } from "../controls/fields.tsx";
import { CommandItems, Menu } from "../controls/menu.tsx";
import { layoutScale } from "../controls/theme.ts";
import { focusStage } from "../stage/focus-stage.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import { aimAt, clickTrack, reveal, select } from "../state/selection.ts";
import { getState, useApp } from "../state/store.ts";
import { FILTERS, findTracks, ORDERS, type Query } from "./track-filter.ts";

const ROW_HEIGHT = 26;

function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: Record<Value, unknown>;
  onChange: (value: Value) => void;
}) {
  return (
    <select
      className="grow"
      aria-label={props.label}
      value={props.value}
      onChange={({ target }) => {
        props.onChange(target.value as Value);
        focusStage();
      }}
    >
      {Object.keys(props.options).map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

function choose(
  tracks: Track[],
  index: number,
  { shiftKey, ctrlKey, metaKey }: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">,
): void {
  const { selection, tool } = getState();
  const anchor = tracks.findIndex(({ key }) => key === selection[0]);
  if (shiftKey && anchor >= 0) {
    const between = tracks.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).map(({ key }) => key);
    return select(index < anchor ? between.reverse() : between);
  }
  if (!ctrlKey && !metaKey && tool.kind !== "pick") reveal(tracks[index]!);
  clickTrack(tracks[index]!.key, ctrlKey || metaKey);
}

function Rows({ scene, tracks, hidden }: { scene: Scene; tracks: Track[]; hidden: ReadonlySet<number> }) {
  const scroller = useRef<HTMLDivElement>(null);
  const selection = useApp((state) => state.selection);
  const selected = useMemo(() => new Set(selection), [selection]);
  const rowHeight = ROW_HEIGHT * layoutScale();
  const rows = useVirtualizer({
    count: tracks.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  });
  const current = tracks.findIndex(({ key }) => key === selection.at(-1));
  useEffect(() => void rows.measure(), [rows, rowHeight]);
  useEffect(() => void (current >= 0 && rows.scrollToIndex(current)), [rows, current]);
  return (
    <div
      ref={scroller}
      className="track-rows"
      role="listbox"
      aria-label="Tracks"
      aria-multiselectable
      tabIndex={0}
      onKeyDown={(event) => {
        const next = current + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN);
        if (Number.isNaN(next) || event.shiftKey) return;
        event.preventDefault();
        if (tracks[next]) choose(tracks, next, event);
      }}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const track = tracks[index]!;
          const { first, last } = extentOf(track);
          return (
            <div
              key={track.key}
              className={`track-row ${scene.provisional.has(track.key) || hidden.has(track.key) ? "faint" : ""}`}
              role="option"
              aria-label={`Track ${track.id}, ${captionOf(scene, track)}, frames ${first} to ${last}`}
              aria-selected={selected.has(track.key)}
              style={{ height: rowHeight, transform: `translateY(${start}px)` }}
              onMouseDown={(event) => event.preventDefault()}
              onContextMenu={() => aimAt(track)}
              onClick={(event) => {
                choose(tracks, index, event);
                focusStage();
              }}
            >
              <IdChip id={track.id} />
              <span className="grow truncate">{captionOf(scene, track)}</span>
              {isChecked(track) && <CircleCheck className="good" aria-label="Checked" />}
              {track.locked && <Lock aria-label="Locked" />}
              {hidden.has(track.key) && <EyeOff aria-label="Hidden" />}
              <span className="quiet">
                {first}–{last}
              </span>
              <span className="quiet score" title="Mean score">
                {meanScore(track)?.toFixed(2)}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function TrackList({ scene }: { scene: Scene }) {
  const [query, setQuery] = useState<Query>({ search: "", filter: "All tracks", order: "By ID" });
  const frame = useApp((state) => (query.filter === "In this frame" ? state.frame : 0));
  const hiddenKeys = useApp((state) => state.hidden);
  const hidden = useMemo(() => new Set(hiddenKeys), [hiddenKeys]);
  const tracks = useMemo(() => findTracks(scene, query, { frame, hidden }), [scene, query, frame, hidden]);
  if (scene.tracks.length === 0)
    return (
      <Empty title="No tracks yet">
        <p>
          Let a model find them, or press <Key command={newTrack} /> and draw a box.
        </p>
        <div className="row">
          <CommandButton command={autoTrack} icon={Sparkles} className="outlined">
            Find objects
          </CommandButton>
          <CommandButton command={importFile} className="outlined">
            Import…
          </CommandButton>
        </div>
      </Empty>
    );
  return (
    <>
      <div className="list-tools">
        <label className="search grow">
          <Search />
          <input
            aria-label="Find a track"
            data-command={findTrack.id}
            placeholder="ID, label or attribute"
            value={query.search}
            onChange={({ target }) => setQuery({ ...query, search: target.value })}
            onKeyDown={(event) => {
              if (event.key === "Enter" && tracks.length > 0) choose(tracks, 0, event);
              if (event.key === "Escape") setQuery({ ...query, search: "" });
              if (event.key === "Enter" || event.key === "Escape") focusStage();
            }}
          />
        </label>
        <Button
          icon={ListChecks}
          title="Select all listed tracks"
          onClick={() => select(tracks.map(({ key }) => key))}
        />
        <Menu trigger={<Button icon={Ellipsis} title="More track actions" />}>
          <CommandItems groups={[[dropPoorTracks, showAll]]} />
        </Menu>
      </div>
      <div className="list-tools">
        <Choice
          label="Filter"
          value={query.filter}
          options={FILTERS}
          onChange={(filter) => setQuery({ ...query, filter })}
        />
        <Choice
          label="Order"
          value={query.order}
          options={ORDERS}
          onChange={(order) => setQuery({ ...query, order })}
        />
      </div>
      {tracks.length > 0 ? (
        <Rows scene={scene} tracks={tracks} hidden={hidden} />
      ) : (
        <Empty title="No track matches" />
      )}
    </>
  );
}
