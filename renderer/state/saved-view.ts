import type { Key } from "../../shared/project/records.ts";
import { engine } from "../engine.ts";
import { START_PLACE, watch, type Place } from "./store.ts";

const FIELDS = Object.keys(START_PLACE) as (keyof Place)[];

let places: Record<Key, Partial<Place>> = {};

/** Takes a project's saved view, and returns the video that was open. */
export function restoreView(view: { video?: Key; places?: typeof places }): Key | undefined {
  places = view.places ?? {};
  return view.video;
}

export const placeIn = (video: Key): Place => ({ ...START_PLACE, ...places[video] });

/** Tells the engine of every move, since a page that is closing cannot be sure of being heard. */
export function keepViewSaved(): void {
  watch([...FIELDS, "scene", "playing"], (state, previous) => {
    const video = state.scene?.video.key;
    const isSame =
      video === previous.scene?.video.key && FIELDS.every((field) => state[field] === previous[field]);
    if (video === undefined || (isSame && state.playing === previous.playing)) return;
    places[video] = Object.fromEntries(FIELDS.map((field) => [field, state[field]]));
    if (!state.playing) engine.saveView({ video, places }).catch(() => undefined);
  });
}
