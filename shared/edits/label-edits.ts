import { CLASS_ATTRIBUTE, newLabel, sameName } from "../project/labels.ts";
import type { Key, Label, NamedValue, Track } from "../project/records.ts";
import { UserError } from "../user-error.ts";
import { affectsValues, withChangedAttributes } from "./attribute-changes.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { unlocked } from "./track-writing.ts";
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

/** An imported track may pass to another label midway, which it then holds by name. */
const passesTo = ({ name, value }: NamedValue, label: Label) =>
  name === CLASS_ATTRIBUTE && value === label.name;

const uses = (track: Track, label: Label) =>
  track.label === label.key || track.states.some((state) => passesTo(state, label));

export function saveLabel(draft: Draft, edit: EditOf<"saveLabel">): Outcome {
  const { key, name } = edit;
  const namesake = findLabel(draft, name);
  if (namesake && namesake.key !== key)
    throw new UserError(`There is already a label called ${namesake.name}.`);
  const label = key === undefined ? newLabel(draft.newKey(), name) : draft.need("label", key);
  const { motClass = label.motClass, extent = label.extent, clipped = label.clipped } = edit;
  const given: NonNullable<typeof edit.attributes> = edit.attributes ?? label.attributes;
  const twice = given.find((own, index) => given.findIndex((other) => other.name === own.name) < index);
  if (twice) throw new UserError(`Two attributes are called ${twice.name}. Rename one.`);

  const changes = label.attributes
    .map((before) => ({ before, after: given.find((own) => (own.was ?? own.name) === before.name) }))
    .filter(affectsValues);
  for (const track of draft.all("track")) {
    const changed = track.label === label.key ? withChangedAttributes(track, changes) : track;
    if (changed !== track) draft.put("track", { ...unlocked(draft, track.key), ...changed });
    if (name !== label.name && changed.states.some((state) => passesTo(state, label))) {
      const states = changed.states.map((state) =>
        passesTo(state, label) ? { ...state, value: name } : state,
      );
      draft.put("track", { ...changed, states });
    }
  }
  const attributes = given.map(({ was: _was, ...attribute }) => attribute);
  const renamed = !sameName(name, label.name) && {
    formerNames: [...new Set([...(label.formerNames ?? []), label.name])],
  };
  draft.put("label", { ...label, ...renamed, name, motClass, extent, clipped, attributes });
  return { title: `${key === undefined ? "Added" : "Changed"} the label ${name}` };
}

export function removeLabel(draft: Draft, key: Key): Outcome {
  const label = draft.need("label", key);
  const users = draft.all("track").filter((track) => uses(track, label)).length;
  if (users > 0)
    throw new UserError(
      `${label.name} is the label of ${count(users, "track")}. Relabel or delete them first.`,
    );
  draft.remove("label", key);
  return { title: `Removed the label ${label.name}` };
}
