import { newLabel, sameName } from "../project/labels.ts";
import type { Key, Label } from "../project/records.ts";
import { UserError } from "../user-error.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { count } from "./wording.ts";

const findLabel = (draft: Draft, name: string) =>
  draft.all("label").find((label) => sameName(label.name, name));

/** The label of this name, which is added if the project lacks it. */
export const labelNamed = (draft: Draft, name: string): Label =>
  findLabel(draft, name) ?? draft.put("label", newLabel(draft.newKey(), name));

/** Drawing must work before anyone has thought about labels. */
export const labelForDrawing = (draft: Draft, chosen: Key | null): Key =>
  (chosen === null ? (draft.all("label")[0] ?? labelNamed(draft, "object")) : draft.need("label", chosen))
    .key;

export function saveLabel(draft: Draft, edit: EditOf<"saveLabel">): Outcome {
  const { key, name } = edit;
  const namesake = findLabel(draft, name);
  if (namesake && namesake.key !== key)
    throw new UserError(`There is already a label called ${namesake.name}.`);
  const label = key === undefined ? newLabel(draft.newKey(), name) : draft.need("label", key);
  const {
    motClass = label.motClass,
    extent = label.extent,
    clipped = label.clipped,
    attributes = label.attributes,
  } = edit;
  const twice = attributes.find(
    (attribute, index) => attributes.findIndex((other) => other.name === attribute.name) < index,
  );
  if (twice) throw new UserError(`Two attributes are called ${twice.name}. Rename one.`);
  draft.put("label", { key: label.key, name, motClass, extent, clipped, attributes });
  return { title: `${key === undefined ? "Added" : "Changed"} the label ${name}` };
}

export function removeLabel(draft: Draft, key: Key): Outcome {
  const { name } = draft.need("label", key);
  const users = draft.all("track").filter(({ label }) => label === key).length;
  if (users > 0)
    throw new UserError(`${name} is the label of ${count(users, "track")}. Relabel or delete them first.`);
  draft.remove("label", key);
  return { title: `Removed the label ${name}` };
}
