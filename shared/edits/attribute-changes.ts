import type { Attribute, AttributeValue, NamedValue, Track } from "../project/records.ts";
import { ALL_FRAMES } from "../range.ts";
import { UserError } from "../user-error.ts";

/** An attribute as it was, and as it is to be: undefined where it is removed. */
export interface AttributeChange {
  before: Attribute;
  after: Attribute | undefined;
}

export const affectsValues = ({ before, after }: AttributeChange): boolean =>
  before.name !== after?.name ||
  before.type !== after.type ||
  before.changesOverTime !== after.changesOverTime;

function convert(value: AttributeValue, { name, type }: Attribute, { id }: Track): AttributeValue {
  if (type === "text" || type === "choice") return `${value}`;
  const text = `${value}`.trim();
  if (type === "number" && text !== "" && Number.isFinite(Number(text))) return Number(text);
  if (type === "flag" && ["true", "false"].includes(text)) return text === "true";
  throw new UserError(
    `Track ${id} has “${value}” as its ${name}, which is not ${type === "flag" ? "yes or no" : "a number"}. Change that value first.`,
  );
}

/** The track with its values under their attributes' new names and kinds. The same object where it has none of them. */
export function withChangedAttributes(track: Track, changes: readonly AttributeChange[]): Track {
  const isKept = ({ name }: NamedValue) => !changes.some(({ before }) => before.name === name);
  if ([...track.attributes, ...track.states].every(isKept)) return track;
  const [attributes, states] = [track.attributes.filter(isKept), track.states.filter(isKept)];
  for (const { before, after } of changes) {
    if (!after) continue;
    const values = [...track.attributes.map((own) => ({ ...own, ...ALL_FRAMES })), ...track.states]
      .filter(({ name }) => name === before.name)
      .map((own) => ({ ...own, name: after.name, value: convert(own.value, after, track) }));
    if (after.changesOverTime) states.push(...values);
    else if (values.some(({ value }) => value !== values[0]!.value))
      throw new UserError(
        `The ${before.name} of track ${track.id} changes over time. Give it one value first.`,
      );
    else if (values[0]) attributes.push({ name: after.name, value: values[0].value });
  }
  return { ...track, attributes, states };
}
