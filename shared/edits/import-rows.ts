import { rowLabels } from "../exchange/adopt-labels.ts";
import { spansOfRows, type ImportSource } from "../exchange/boxes-of-rows.ts";
import { placeTracks, type Incoming, type Placed, type Placing } from "../exchange/place-tracks.ts";
import { StateRuns } from "../exchange/states.ts";
import type { TrackAttributes } from "../formats/annotations.ts";
import type { Row } from "../formats/row.ts";
import { CLASS_ATTRIBUTE } from "../project/labels.ts";
import type { Label, Path } from "../project/records.ts";
import type { Draft } from "./draft.ts";
import { join, spanOf } from "./paths.ts";

export interface ImportOptions extends Placing {
  source: ImportSource;
  trackAttributes?: TrackAttributes;
  /** The project's labels before the import, where the draft already holds a part of it. */
  labelsBefore?: Label[];
}

/** An array of rows, or a more compact list. */
export interface RowList {
  length: number;
  at(index: number): Row | undefined;
}

/** Adds a file's rows as tracks under their own IDs. Only one track's rows are unpacked at a time. */
export function importRows(draft: Draft, rows: RowList, options: ImportOptions): Placed {
  const { video, source, trackAttributes, labelsBefore = draft.all("label") } = options;
  const labelOf = rowLabels(draft, labelsBefore);
  const groups = indexesByTrack(rows);
  // Labels are listed as they were made, and new tracks get the first: that should be class 1.
  const samples = groups.map(([index]) => rows.at(index!)!);
  for (const row of samples.sort((a, b) => (a.motClass ?? 1) - (b.motClass ?? 1))) labelOf(row);
  const tracks = groups.map((indexes): Incoming => {
    const own = indexes.map((index) => rows.at(index)!).sort((a, b) => a.frame - b.frame);
    const { id } = own[0]!;
    const label = labelOf(own[0]!);
    return {
      ...join(spansOfRows(own, source).map((boxes) => spanOf(draft, boxes))),
      states: statesOf(own, label, labelOf),
      key: draft.newKey(),
      video,
      id,
      label: label.key,
      idChosen: source === "imported",
      vouched: source === "imported",
      locked: false,
      attributes: [...((id !== null && trackAttributes?.get(id)) || [])],
    };
  });
  return placeTracks(draft, tracks, options);
}

/** By rising ID, and then each box that has none. */
function indexesByTrack(rows: RowList): number[][] {
  const byId = new Map<number, number[]>();
  const loose: number[][] = [];
  for (let index = 0; index < rows.length; index++) {
    const { id } = rows.at(index)!;
    if (id === null) loose.push([index]);
    else if (!byId.get(id)?.push(index)) byId.set(id, [index]);
  }
  return [...[...byId].sort(([a], [b]) => a - b).map(([, indexes]) => indexes), ...loose];
}

/** A file may change a track's label midway, or number a label differently. Both must come out as they went in. */
function statesOf(rows: readonly Row[], trackLabel: Label, labelOf: (row: Row) => Label): Path["states"] {
  const runs = new StateRuns();
  for (const row of rows) {
    const label = labelOf(row);
    if (row.motClass !== null && row.motClass !== label.motClass)
      runs.add(row.frame, { name: CLASS_ATTRIBUTE, value: row.motClass });
    else if (label.key !== trackLabel.key) runs.add(row.frame, { name: CLASS_ATTRIBUTE, value: label.name });
    for (const attribute of row.attributes ?? []) runs.add(row.frame, attribute);
  }
  return runs.states;
}
