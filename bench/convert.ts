import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { python } from "../build/python.js";
import { dist } from "../build/repository.js";
import { testData } from "../build/testing/paths.ts";
import { readAnnotations } from "../engine/annotation-files/read-annotations.ts";
import { writeLayout } from "../engine/annotation-files/write-annotations.ts";
import type { FormatName } from "../shared/formats/catalogue.ts";
import { toDataset } from "../shared/formats/writing/to-dataset.ts";
import { grouped } from "../shared/formats/text/wording.ts";
import { runPython } from "./peers/run-python.ts";
import { timed } from "./timing.ts";

const BOXES = Number(process.env.BOXES ?? 1_000_000);
/** Datumaro's names for reading and for writing. */
const THEIRS: Partial<Record<FormatName, [string, string]>> = {
  "cvat-mot": ["mot_seq", "mot_seq_gt"],
  cvat: ["cvat", "cvat"],
  coco: ["coco_instances", "coco_instances"],
};
const CASES = (process.env.CASES ?? "cvat-mot:cvat,cvat-mot:coco,cvat:cvat-mot,coco:cvat-mot")
  .split(",")
  .map((pair) => pair.split(":") as [FormatName, FormatName]);

/** Times the whole `convert` command against Datumaro, turn about, and checks that both wrote every box. */
export default async function benchConvert(): Promise<void> {
  python("datumaro");
  console.log("| From | To | Boxes | Trackbench | Datumaro | Speed-up |");
  console.log("|---|---|--:|--:|--:|--:|");
  for (const [from, to] of CASES) {
    const folder = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
    const [source, ours, theirs] = ["source", "ours", "theirs"].map((name) => join(folder, name)) as [
      string,
      string,
      string,
    ];
    try {
      const boxes = await writeSource(source, from);
      const command = [join(dist, "cli/main.js"), "convert", source, "--to", to, "--out", ours];
      const ourTime = await timed(() => execFileSync(process.execPath, command, { stdio: "pipe" }));
      const args = ["convert", source, THEIRS[from]![0], theirs, THEIRS[to]![1]];
      const theirTime = await timed(() => runPython("run_datumaro.py", { set: "datumaro", args }));
      for (const result of [ours, theirs]) {
        // Datumaro also writes a box for each of CVAT's marks that an object has gone.
        const { length } = (await readAnnotations(result)).sequences[0]!.rows;
        if (result === ours ? length !== boxes : length < boxes)
          throw new Error(`${result} has ${length} boxes of ${boxes}.`);
      }
      const times = [ourTime, theirTime].map((time) => `${(time / 1000).toFixed(1)} s`).join(" | ");
      console.log(
        `| ${from} | ${to} | ${grouped(boxes)} | ${times} | ${(theirTime / ourTime).toFixed(1)}× |`,
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

/** Plays MOT17-13's ground truth over and over, with new IDs each time. Returns how many boxes that makes. */
async function writeSource(folder: string, format: FormatName): Promise<number> {
  const annotations = await readAnnotations(testData("data/mot/MOT17-13/gt.txt"));
  const { labels, sequences } = toDataset(annotations, { looseBoxes: false }).dataset;
  const sequence = sequences[0]!;
  const once = [...sequence.rows];
  const copies = Math.ceil(BOXES / once.length);
  const ids = once.reduce((most, { id }) => Math.max(most, id!), 0);
  function* rows() {
    for (let copy = 0; copy < copies; copy++)
      for (const row of once)
        yield { ...row, frame: row.frame + copy * sequence.frames, id: row.id! + copy * ids };
  }
  const long = { ...sequence, frames: copies * sequence.frames, rows: rows() };
  return (await writeLayout(folder, format, { labels, sequences: [long] })).boxes;
}
