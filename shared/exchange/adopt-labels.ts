import type { Draft } from "../edits/draft.ts";
import { labelNamed } from "../edits/label-edits.ts";
import type { LabelFacts } from "../formats/annotations.ts";
import { motClassName } from "../formats/mot-classes.ts";
import type { Row } from "../formats/row.ts";
import type { Attribute, Label } from "../project/records.ts";

/** The project's label of this name, which gains what only the file knows of it. */
export function adoptLabel(draft: Draft, facts: LabelFacts | Label): Label {
  const known = draft.all("label");
  const label = labelNamed(draft, facts.name);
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

/** Finds or makes the label of each row. */
export function rowLabels(draft: Draft): (row: Row) => Label {
  const found = new Map<string | null, Map<number | null, Label>>();
  const labels = draft.all("label");
  const only = labels.length === 1 ? labels[0] : undefined;

  function find({ label: name, motClass }: Row): Label {
    if (name !== null) return adoptLabel(draft, { name, motClass, attributes: [] });
    const numbered = draft.all("label").find((label) => label.motClass === (motClass ?? 1));
    // A project's only label is exported as class 1, so that is what it comes back as.
    const implied = motClass === null || (motClass === 1 && only?.motClass === null) ? only : undefined;
    return adoptLabel(draft, {
      name: (implied ?? numbered)?.name ?? motClassName(motClass ?? 1),
      motClass,
      attributes: [],
    });
  }

  return (row) => {
    const byClass = found.get(row.label) ?? found.set(row.label, new Map()).get(row.label)!;
    return byClass.get(row.motClass) ?? byClass.set(row.motClass, find(row)).get(row.motClass)!;
  };
}
