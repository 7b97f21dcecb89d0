import type { Dataset, LabelledRow } from "../annotations.ts";
import type { Feature } from "../format.ts";
import { motClassFor, motClassName } from "../mot/mot-classes.ts";
import { boxCount } from "../text/wording.ts";

const NAMES: Record<Exclude<Feature, "ignore">, string> = {
  score: "confidence",
  visibility: "visibility",
  occluded: "occluded flag",
  label: "label",
  motClass: "MOT class",
  attributes: "attributes",
};

/** The class that a label of this dataset gets when only its name is known. */
export const classByName = ({ labels }: Dataset, label: string): number | null =>
  labels.length === 1 ? 1 : motClassFor(label);

/** Counts the rows that a writer takes, and what they have that its format lacks. */
export function watchLosses(dataset: Dataset, lacks: Feature[], title: string) {
  const implied = new Map(dataset.labels.map(({ name }) => [name, classByName(dataset, name)]));
  const classKept = !lacks.includes("motClass");
  const dropsIgnored = lacks.includes("ignore");
  const lost = { ignore: 0, score: 0, visibility: 0, occluded: 0, label: 0, motClass: 0, attributes: 0 };
  let boxes = 0;

  function* watch({ rows, trackAttributes }: Dataset["sequences"][number]): Iterable<LabelledRow> {
    for (const row of rows) {
      if (row.ignore && dropsIgnored) {
        lost.ignore++;
        continue;
      }
      boxes++;
      if (row.score !== null) lost.score++;
      if (row.visibility !== null && row.visibility !== -1) lost.visibility++;
      if (row.occluded) lost.occluded++;
      if (row.label !== motClassName(classKept ? row.motClass : 1)) lost.label++;
      if (row.motClass !== implied.get(row.label)) lost.motClass++;
      if (row.attributes?.length || trackAttributes.get(row.id!)?.length) lost.attributes++;
      yield row;
    }
  }

  const note = (feature: Feature) =>
    feature === "ignore"
      ? `${title} has no ignore flag, so the ignored boxes were left out: ${boxCount(lost.ignore)}.`
      : `${title} has no room for the ${NAMES[feature]} of ${boxCount(lost[feature])}.`;

  return {
    dataset: { ...dataset, sequences: dataset.sequences.map((one) => ({ ...one, rows: watch(one) })) },
    /** Once the rows have been taken. */
    result: () => ({ boxes, notes: lacks.filter((feature) => lost[feature] > 0).map(note) }),
  };
}
