import { motClassName } from "../formats/mot-classes.ts";
import type { Row } from "../formats/row.ts";
import { newBox, type Source } from "../project/chunk.ts";
import { CLASS_ATTRIBUTE } from "../project/labels.ts";
import { ofVideo } from "../project/record-set.ts";
import type { Key, Label, Path } from "../project/records.ts";
import { nextId } from "../project/track-facts.ts";
import { UserError } from "../user-error.ts";
import type { Draft } from "./draft.ts";
import { labelNamed } from "./label-edits.ts";
import { pathOf } from "./paths.ts";
import { newTrack, unlocked } from "./track-writing.ts";
import { count } from "./wording.ts";

export interface ImportOptions {
  video: Key;
  source: Extract<Source, "imported" | "tracked">;
  existing?: "renumber" | "replace";
}

/** Adds a file's rows as tracks under their own IDs. Returns how many, and notes on whatever had to differ. */
export function importRows(draft: Draft, rows: readonly Row[], { video, source, existing }: ImportOptions) {
  if (existing === "replace")
    for (const { key } of ofVideo(draft, "track", video)) draft.remove("track", unlocked(draft, key).key);
  const present = ofVideo(draft, "track", video);
  const taken = new Set(present.map(({ id }) => id));

  const byId = new Map<number, Row[]>();
  const loose: Row[][] = [];
  for (const row of rows) {
    if (row.id === null) loose.push([row]);
    else if (!byId.get(row.id)?.push(row)) byId.set(row.id, [row]);
  }
  const ids = [...byId.keys()].sort((a, b) => a - b);
  const colliding = ids.filter((id) => taken.has(id));
  if (colliding.length > 0 && !existing)
    throw new UserError(
      `${draft.need("video", video).name} already has ${count(colliding.length, "track")} with an ID that this file uses, such as ${colliding[0]}. ` +
        "Use --existing renumber to give the file's tracks new IDs, or --existing replace to replace all tracks.",
    );

  const firstFresh = Math.max(nextId(present), (ids.at(-1) ?? 0) + 1);
  let fresh = firstFresh;
  for (const group of [...ids.map((id) => byId.get(id)!), ...loose]) {
    const { id } = group.sort((a, b) => a.frame - b.frame)[0]!;
    const ownId = id !== null && !taken.has(id);
    const label = labelOf(draft, group[0]!);
    const boxes = group.map((row) =>
      Object.assign(newBox(row, source, row.score), { visibility: row.visibility, ignore: row.ignore }),
    );
    const path = { ...pathOf(draft, boxes), states: otherClasses(group, label) };
    const vouched = source === "imported";
    draft.put(
      "track",
      newTrack(
        draft,
        { video, label: label.key, id: ownId ? id : fresh++, idChosen: ownId && vouched, vouched },
        path,
      ),
    );
  }
  const notes = [
    colliding.length > 0 &&
      `${count(colliding.length, "track")} whose ID was taken got a new one, from ${firstFresh} up.`,
    loose.length > 0 && `${count(loose.length, "box", "boxes")} without an ID became a track each.`,
  ];
  return { tracks: ids.length + loose.length, notes: notes.filter((note) => note !== false) };
}

function labelOf(draft: Draft, { label: name, motClass }: Row): Label {
  const labels = draft.all("label");
  const unnamed =
    motClass === null && labels.length === 1
      ? labels[0]
      : labels.find((label) => label.motClass === (motClass ?? 1));
  const label =
    name === null ? (unnamed ?? labelNamed(draft, motClassName(motClass ?? 1))) : labelNamed(draft, name);
  return motClass !== null && label.motClass === null ? draft.put("label", { ...label, motClass }) : label;
}

/** A file may change a track's class midway, or number a label differently. Both must come out as they went in. */
function otherClasses(rows: readonly Row[], label: Label): Path["states"] {
  const states: Path["states"] = [];
  for (const { frame, motClass } of rows) {
    if (motClass === null || motClass === label.motClass) continue;
    const open = states.at(-1);
    if (open?.value === motClass && open.last === frame - 1) open.last = frame;
    else states.push({ name: CLASS_ATTRIBUTE, value: motClass, first: frame, last: frame });
  }
  return states;
}
