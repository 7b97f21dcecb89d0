import type { Draft } from "../edits/draft.ts";
import { labelNamed } from "../edits/label-edits.ts";
import type { LabelFacts } from "../formats/annotations.ts";
import { motClassFor, motClassName, PEDESTRIAN } from "../formats/mot/mot-classes.ts";
import type { Row } from "../formats/row.ts";
import { motClasses } from "../project/labels.ts";
import type { Attribute, Label } from "../project/records.ts";

/** The project's label of this name, which gains what only the file knows of it. */
export function adoptLabel(draft: Draft, facts: LabelFacts | Label): Label {
  const known = draft.all("label");
  const label = known.find(({ name }) => name === facts.name) ?? labelNamed(draft, facts.name);
  const attributes = label.attributes.map((own) =>
    widened(
      own,
      facts.attributes.find(({ name }) => name === own.name),
    ),
  );
  const added = facts.attributes.filter(({ name }) => !attributes.some((own) => own.name === name));
  const conventions = "extent" in facts &&
    !known.includes(label) && { extent: facts.extent, clipped: facts.clipped };
  const adopted = {
    ...label,
    ...conventions,
    motClass: label.motClass ?? facts.motClass,
    attributes: [...attributes, ...added],
  };
  return JSON.stringify(adopted) === JSON.stringify(label) ? label : draft.put("label", adopted);
}

const widened = (own: Attribute, other: Attribute | undefined): Attribute =>
  own.type === "choice" && other
    ? { ...own, choices: [...new Set([...own.choices, ...other.choices])] }
    : own;

/**
 * Finds or makes the label of each row. One that has only a class number takes the label of that class among
 * those that the project had `before`: a label that another sequence of the same import brings means nothing to it.
 */
export function rowLabels(draft: Draft, before: readonly Label[]): (row: Row) => Label {
  const found = new Map<string | null, Map<number | null, Label>>();
  const classes = motClasses(before);

  function find({ label, motClass }: Row): Label {
    const wanted = motClass ?? PEDESTRIAN;
    const numbered = before.filter(({ key }) => classes.get(key) === wanted);
    const own =
      motClass === null && before.length === 1
        ? before[0]
        : (numbered.find(({ name }) => motClassFor(name) === wanted) ?? numbered[0]);
    return adoptLabel(draft, { name: label ?? own?.name ?? motClassName(wanted), motClass, attributes: [] });
  }

  return (row) => {
    const byClass = found.get(row.label) ?? found.set(row.label, new Map()).get(row.label)!;
    return byClass.get(row.motClass) ?? byClass.set(row.motClass, find(row)).get(row.motClass)!;
  };
}
