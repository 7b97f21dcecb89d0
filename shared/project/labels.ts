import { motClassFor } from "../formats/mot/mot-classes.ts";
import type { Key, Label } from "./records.ts";

/** The attribute that holds an imported box's class where it is not its label's. */
export const CLASS_ATTRIBUTE = "MOT class";

/** Classes that TrackEval accepts and that do not make it drop predictions, for labels that MOT has no name for. */
const SPARE_CLASSES = [1, 3, 4, 5, 6, 9, 10, 11, 13];

const NAMES = new Intl.Collator("en", { sensitivity: "accent" });

export const sameName = (a: string, b: string): boolean => NAMES.compare(a, b) === 0;

/** The label that a model's class stands for: the one of that name, or else one that was renamed from it. */
export const labelOfClass = (labels: readonly Label[], name: string): Label | undefined =>
  labels.find((label) => sameName(label.name, name)) ??
  labels.find(({ formerNames }) => formerNames?.some((former) => sameName(former, name)));

export const newLabel = (key: Key, name: string): Label => ({
  key,
  name,
  motClass: null,
  extent: "whole",
  clipped: false,
  attributes: [],
});

/** Each label's class in a MOT file: the one set for it; else 1 for a project's only label; else by its name. */
export function motClasses(labels: readonly Label[]): Map<Key, number> {
  const classes = new Map<Key, number>();
  for (const label of labels) {
    const known = label.motClass ?? (labels.length === 1 ? 1 : motClassFor(label.name));
    if (known !== null) classes.set(label.key, known);
  }
  for (const { key } of labels.toSorted((a, b) => a.key - b.key)) {
    const used = [...classes.values()];
    if (!classes.has(key))
      classes.set(key, SPARE_CLASSES.find((spare) => !used.includes(spare)) ?? Math.max(...used) + 1);
  }
  return classes;
}
