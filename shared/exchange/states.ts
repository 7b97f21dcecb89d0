import { CLASS_ATTRIBUTE } from "../project/labels.ts";
import type { AttributeValue, NamedValue, Path } from "../project/records.ts";

/** What holds for a track in one frame. It stays the same object for as long as nothing changes. */
export interface State {
  /** Where the box is not of its track's label: another label's name, or a MOT class. */
  otherClass: AttributeValue | undefined;
  attributes: NamedValue[] | undefined;
}

/** Gives a path's state in frames that are asked for in rising order. */
export function readStates({ states }: Pick<Path, "states">): (frame: number) => State {
  const coming = states.toSorted((a, b) => b.first - a.first);
  let active: Path["states"] = [];
  let [state, until] = [{} as State, 0];
  return (frame) => {
    if (frame <= until) return state;
    while ((coming.at(-1)?.first ?? Infinity) <= frame) active.push(coming.pop()!);
    active = active.filter(({ last }) => last >= frame);
    until = Math.min((coming.at(-1)?.first ?? Infinity) - 1, ...active.map(({ last }) => last));
    const own = active.filter(({ name }) => name !== CLASS_ATTRIBUTE);
    state = {
      otherClass: active.find(({ name }) => name === CLASS_ATTRIBUTE)?.value,
      attributes: own.length === 0 ? undefined : own.map(({ name, value }) => ({ name, value })),
    };
    return state;
  };
}

/** Turns the values of single frames, given in rising order, into runs. */
export class StateRuns {
  readonly states: Path["states"] = [];
  private readonly latest = new Map<string, Path["states"][number]>();

  add(frame: number, { name, value }: NamedValue): void {
    const run = this.latest.get(name);
    if (run?.value === value && run.last === frame - 1) run.last = frame;
    else
      this.latest.set(name, this.states[this.states.push({ name, value, first: frame, last: frame }) - 1]!);
  }
}
