import type { Key } from "../../shared/project/records.ts";
import { engine } from "../engine.ts";
import { getState, START_PLACE, watch, type Place } from "./store.ts";

/** Long enough that playing or scrubbing writes nothing. */
const QUIET_MILLISECONDS = 400;
const FIELDS = Object.keys(START_PLACE) as (keyof Place)[];

let places: Record<Key, Partial<Place>> = {};
let timer: number | undefined;

/** Takes a project's saved view, and returns the video that was open. */
export function restoreView(view: { video?: Key; places?: typeof places }): Key | undefined {
  window.clearTimeout(timer);
  places = view.places ?? {};
  return view.video;
}

export const placeIn = (video: Key): Place => ({ ...START_PLACE, ...places[video] });

export function rememberPlace(): void {
  const state = getState();
  if (state.scene)
    places[state.scene.video.key] = Object.fromEntries(FIELDS.map((field) => [field, state[field]]));
}

/** A view that cannot be saved costs nothing but the place, and the next edit reports the cause. */
export async function saveViewNow(): Promise<void> {
  window.clearTimeout(timer);
  const { scene } = getState();
  rememberPlace();
  if (scene) await engine.saveView({ video: scene.video.key, places }).catch(() => undefined);
}

export function keepViewSaved(): void {
  watch([...FIELDS, "scene"], (state, previous) => {
    if (
      state.scene?.video.key === previous.scene?.video.key &&
      FIELDS.every((field) => state[field] === previous[field])
    )
      return;
    window.clearTimeout(timer);
    timer = window.setTimeout(() => void saveViewNow(), QUIET_MILLISECONDS);
  });
  window.addEventListener("pagehide", () => void saveViewNow());
}
