import { rangeAt } from "../../shared/range.ts";
import { reveal, select } from "../state/selection.ts";
import { defineCommand } from "./command.ts";

const cycler = (id: string, title: string, key: string, step: number) =>
  defineCommand({
    id,
    title,
    keys: [key],
    needs: "video",
    when: ({ scene }) => scene.tracks.length > 0,
    repeats: true,
    // Among the tracks in this frame; in an empty frame, among all.
    run({ scene, frame, selection, hidden }) {
      const here = scene
        .tracksNear(frame)
        .filter(({ key, spans }) => rangeAt(spans, frame) && !hidden.includes(key));
      const tracks = here.length > 0 ? here : scene.tracks;
      const index = tracks.findIndex((track) => track.key === selection.at(-1));
      const next = tracks.at((index < 0 && step < 0 ? -1 : index + step) % tracks.length)!;
      select([next.key]);
      reveal(next);
    },
  });

export const nextTrack = cycler("nextTrack", "Next track", "Tab", 1);
export const previousTrack = cycler("previousTrack", "Previous track", "Shift+Tab", -1);
