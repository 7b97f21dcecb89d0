import { CLASS_ATTRIBUTE } from "../project/labels.ts";
import { ALL_FRAMES, intersect, rangeAt, subtract, union } from "../range.ts";
import { UserError } from "../user-error.ts";
import type { Draft } from "./draft.ts";
import type { EditOf, Outcome } from "./edit.ts";
import { changeBoxes, statesIn } from "./paths.ts";
import { saveEdited, unlocked, withPath } from "./track-writing.ts";
import { nameRange, nameTracks } from "./wording.ts";

export function setProperties(
  draft: Draft,
  { tracks: keys, range, properties }: EditOf<"setProperties">,
): Outcome {
  const tracks = keys.map((key) => unlocked(draft, key));
  const present = tracks.filter(({ spans }) => intersect(spans, [range]).length > 0);
  if (present.length === 0)
    throw new UserError(`There is no box of ${nameTracks(tracks)}${nameRange(range)}.`);
  const { occluded, ignore, visibility } = properties;
  for (const track of present) {
    const path = changeBoxes(draft, track, range, (box) => ({
      ...box,
      occluded: occluded ?? box.occluded,
      ignore: ignore ?? box.ignore,
      visibility: visibility === undefined ? box.visibility : visibility,
    }));
    saveEdited(draft, withPath(track, path), intersect(track.spans, [range]));
  }
  const words = [
    occluded !== undefined && (occluded ? "occluded" : "not occluded"),
    ignore !== undefined && (ignore ? "ignored" : "not ignored"),
    visibility !== undefined &&
      (visibility === null ? "of estimated visibility" : `${Math.round(visibility * 100)}% visible`),
  ];
  return { title: `Marked ${nameTracks(present)} ${words.filter(Boolean).join(", ")}${nameRange(range)}` };
}

export function setLabel(draft: Draft, { tracks: keys, label }: EditOf<"setLabel">): Outcome {
  const { name } = draft.need("label", label);
  const tracks = keys.map((key) => unlocked(draft, key));
  for (const track of tracks)
    saveEdited(
      draft,
      { ...track, label, states: track.states.filter((state) => state.name !== CLASS_ATTRIBUTE) },
      [],
    );
  return { title: `Labelled ${nameTracks(tracks)} ${name}` };
}

export function setAttribute(
  draft: Draft,
  { tracks: keys, range, name, value }: EditOf<"setAttribute">,
): Outcome {
  const tracks = keys.map((key) => unlocked(draft, key));
  const isOther = (attribute: { name: string }) => attribute.name !== name;
  for (const track of tracks) {
    const added = value === null ? [] : [{ name, value }];
    if (!range) {
      saveEdited(draft, { ...track, attributes: [...track.attributes.filter(isOther), ...added] }, []);
      continue;
    }
    const rest = statesIn(
      { states: track.states.filter((state) => !isOther(state)) },
      subtract([ALL_FRAMES], [range]),
    );
    const states = [
      ...track.states.filter(isOther),
      ...rest,
      ...added.map((state) => ({ ...state, ...range })),
    ];
    saveEdited(draft, { ...track, states }, intersect(track.spans, [range]));
  }
  return {
    title: `${value === null ? "Cleared" : "Set"} ${name} of ${nameTracks(tracks)}${nameRange(range ?? ALL_FRAMES)}`,
  };
}

export function lock(draft: Draft, { tracks: keys, on }: EditOf<"lock">): Outcome {
  const tracks = keys.map((key) => draft.put("track", { ...draft.need("track", key), locked: on }));
  return { title: `${on ? "Locked" : "Unlocked"} ${nameTracks(tracks)}` };
}

export function checkTracks(draft: Draft, { tracks: keys, range, on }: EditOf<"checkTracks">): Outcome {
  const tracks = keys.map((key) => {
    const track = draft.need("track", key);
    const checked = on
      ? union([...track.checked, ...intersect(track.spans, [range])])
      : subtract(track.checked, [range]);
    return draft.put("track", {
      ...track,
      checked,
      doubts: track.doubts.filter((frame) => !rangeAt(checked, frame)),
    });
  });
  return { title: `Marked ${nameTracks(tracks)} ${on ? "checked" : "unchecked"}${nameRange(range)}` };
}
