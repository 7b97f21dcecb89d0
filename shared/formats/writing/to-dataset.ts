import { motClasses, newLabel } from "../../project/labels.ts";
import { ASSUMED_FPS } from "../../video.ts";
import type { Annotations, Dataset, LabelledRow, OutSequence, Sequence } from "../annotations.ts";
import { frameGroups } from "../rows/frame-groups.ts";
import { motClassName, PEDESTRIAN } from "../mot/mot-classes.ts";
import type { Row } from "../row.ts";
import { boxCount } from "../text/wording.ts";

const labelOf = ({ label, motClass }: Row) => label ?? motClassName(motClass ?? PEDESTRIAN);

interface Prepared {
  dataset: Dataset;
  notes: string[];
  /** The labels that have a box which is not ignored. */
  counted: Dataset["labels"];
}

/** Makes what was read ready to write, as an import and an export would. */
export function toDataset(annotations: Annotations, { looseBoxes }: { looseBoxes: boolean }): Prepared {
  const labels = new Map(annotations.labels.map((label) => [label.name, label]));
  const [used, counted] = [new Set<string>(), new Set<string>()];
  const classes = new Map<string, number>();
  let loose = 0;

  const sequences = annotations.sequences.map((sequence): OutSequence => {
    let [lastFrame, lastId, right, bottom] = [1, 0, 1, 1];
    for (const row of sequence.rows) {
      const name = labelOf(row);
      if (!labels.has(name)) labels.set(name, { name, motClass: row.motClass ?? PEDESTRIAN, attributes: [] });
      used.add(name);
      if (!row.ignore) counted.add(name);
      if (row.id === null) loose++;
      lastFrame = Math.max(lastFrame, row.frame);
      lastId = Math.max(lastId, row.id ?? 0);
      right = Math.max(right, row.x + row.width);
      bottom = Math.max(bottom, row.y + row.height);
    }
    return {
      name: sequence.name,
      frames: sequence.frames ?? lastFrame,
      width: sequence.width ?? Math.ceil(right),
      height: sequence.height ?? Math.ceil(bottom),
      fps: sequence.fps ?? ASSUMED_FPS,
      rows: inOrder(sequence, classes, looseBoxes ? null : lastId),
      trackAttributes: sequence.trackAttributes,
    };
  });

  // Labels that have boxes choose their MOT classes first, as if the others were not there.
  const asLabels = (names: string[]) =>
    names.map((name, key) => ({
      ...newLabel(key, name),
      motClass: classes.get(name) ?? labels.get(name)!.motClass,
    }));
  for (const names of [[...labels.keys()].filter((name) => used.has(name)), [...labels.keys()]])
    for (const [key, motClass] of motClasses(asLabels(names))) classes.set(names[key]!, motClass);
  const dataset = {
    labels: [...labels.values()].map((one) => ({ ...one, motClass: classes.get(one.name)! })),
    sequences,
  };
  const numbered = loose > 0 && !looseBoxes;
  return {
    dataset,
    counted: dataset.labels.filter(({ name }) => counted.has(name)),
    notes: numbered ? [`${boxCount(loose)} without an ID became a track each.`] : [],
  };
}

/** By frame and ID. With `lastId`, boxes that have none are numbered on from it. */
function* inOrder(
  { rows }: Sequence,
  classes: Map<string, number>,
  lastId: number | null,
): Iterable<LabelledRow> {
  const { starts, order } = frameGroups(rows);
  const rank = (index: number) => rows.idAt(index) ?? Number.MAX_SAFE_INTEGER;
  for (let group = 1; group < starts.length; group++) {
    const indices = order.subarray(starts[group - 1], starts[group]);
    if (indices.some((index, at) => at > 0 && rank(index) < rank(indices[at - 1]!)))
      indices.sort((a, b) => rank(a) - rank(b) || a - b);
    for (const index of indices) {
      const row = rows.at(index);
      row.label = labelOf(row);
      row.motClass ??= classes.get(row.label)!;
      if (lastId !== null) row.id ??= ++lastId;
      yield row as LabelledRow;
    }
  }
}
