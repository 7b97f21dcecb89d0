import type { Draft } from "../edits/draft.ts";
import { unpackChunk } from "../project/chunk.ts";
import type { ProjectState } from "../project/record-set.ts";
import type { Key, Records } from "../project/records.ts";
import { ALL_FRAMES, holds, intersect, union } from "../range.ts";
import { adoptLabel } from "./adopt-labels.ts";
import { placeTracks, type Placed, type Placing } from "./place-tracks.ts";

/** Takes in all that another project has on one of its videos: tracks as they are, marks, notes and decisions. */
export function importProjectVideo(
  draft: Draft,
  other: ProjectState,
  theirVideo: Key,
  placing: Placing,
): Placed {
  const { video, range = ALL_FRAMES } = placing;
  const labels = new Map(other.all("label").map((label) => [label.key, adoptLabel(draft, label).key]));
  const theirs = other.ofVideo("track", theirVideo);
  const tracks = theirs.map((track) => ({
    ...track,
    key: draft.newKey(),
    video,
    label: labels.get(track.label)!,
    chunks: track.chunks.flatMap(({ key }) => draft.store(unpackChunk(other.read(key)))),
  }));
  const placed = placeTracks(draft, tracks, { ...placing, existing: placing.existing ?? "stitch" });
  const homes = new Map(
    theirs.map(({ key }, index) => [key as Key | null, placed.homes.get(tracks[index]!.key)]),
  );

  /** Two copies of one project have many records in common. */
  function addMissing<K extends "note" | "decision" | "region">(
    kind: K,
    wanted: (record: Records[K]) => Records[K] | false,
  ) {
    const contentOf = (record: object) => JSON.stringify({ ...record, key: 0, video: 0, track: 0 });
    const known = new Set(draft.ofVideo(kind, video).map(contentOf));
    for (const record of other.ofVideo(kind, theirVideo).map(wanted))
      if (record && !known.has(contentOf(record))) draft.put(kind, { ...record, key: draft.newKey(), video });
  }
  addMissing("note", (note) => holds(range, note.frame) && { ...note, track: homes.get(note.track) ?? null });
  addMissing("decision", (decision) => decision.anchors.some(({ frame }) => holds(range, frame)) && decision);
  addMissing("region", (region) => region);

  for (const { kind, ranges } of other.ofVideo("marks", theirVideo)) {
    const own = draft.ofVideo("marks", video).find((marks) => marks.kind === kind);
    const all = union([...(own?.ranges ?? []), ...intersect(ranges, [range])]);
    draft.put("marks", { key: own?.key ?? draft.newKey(), video, kind, ranges: all });
  }
  const [roster] = other.ofVideo("roster", theirVideo);
  if (roster && draft.ofVideo("roster", video).length === 0)
    draft.put("roster", { ...roster, key: draft.newKey(), video });
  return placed;
}
