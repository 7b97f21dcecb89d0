import { createWriteStream, existsSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { inRepository } from "../../build/repository.js";
import { writeWhole } from "../../engine/write-whole.ts";

const [FRAMES, TRACKS, LENGTH] = [108_000, 5000, 400];
/** Three waves of this many, with the usual passers-by, make about 250 boxes a frame. */
const WAVE = 234;

export const CROWD = { first: 50_001, last: 50_000 + 3 * LENGTH };

function* trackRows() {
  for (let index = 0; index < TRACKS; index++) {
    const passer = index - 3 * WAVE;
    const first =
      passer < 0
        ? CROWD.first + Math.floor(index / WAVE) * LENGTH
        : 1 + Math.floor((passer * (FRAMES - LENGTH)) / (TRACKS - 3 * WAVE - 1));
    const [x, y] = [100 + ((index * 617) % 1650), 40 + ((index * 389) % 850)];
    const rows = Array.from({ length: LENGTH }, (_, step) => {
      const box = [
        x + 90 * Math.sin(index + step / 120),
        y + 30 * Math.cos(index + step / 90),
        40 + y / 25,
        100 + y / 12,
      ];
      return `${first + step},${index + 1},${box.map((value) => value.toFixed(2)).join()},${(0.72 + 0.25 * Math.sin(index + step / 25)).toFixed(2)},-1,-1,-1\n`;
    });
    yield rows.join("");
  }
}

/** A tracker's output for the hour of video: 5,000 tracks and 2 million boxes. The file is made once. */
export async function hourTracks(): Promise<string> {
  const path = inRepository(".cache/bench/hour-tracks.txt");
  if (!existsSync(path))
    await writeWhole(path, true, (draft) => pipeline(trackRows(), createWriteStream(draft)));
  return path;
}
