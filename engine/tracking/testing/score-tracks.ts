import { join } from "node:path";
import type { LinkedTrack } from "../../../shared/detection.ts";
import { benchmarkOf } from "../../../shared/linking/testing/sequences.ts";
import { evaluate } from "../../../shared/metrics/evaluate.ts";
import { readMotFile } from "../../annotation-files/read-mot-file.ts";

/** Against the `gt.txt` in the folder. */
export async function scoreTracks(tracks: LinkedTrack[], folder: string) {
  const rows = tracks.flatMap(({ boxes }, index) =>
    boxes.map((box) => ({
      ...box,
      id: index + 1,
      label: null,
      motClass: null,
      visibility: null,
      ignore: false,
    })),
  );
  return evaluate((await readMotFile(join(folder, "gt.txt"))).rows, rows, benchmarkOf(folder));
}
