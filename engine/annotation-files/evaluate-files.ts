import { basename } from "node:path";
import type { Facts } from "../../shared/formats/format.ts";
import type { Row } from "../../shared/formats/row.ts";
import { factsOfSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { inferBenchmark, unscoredClassesNote } from "../../shared/metrics/benchmark.ts";
import { packBoxes } from "../../shared/metrics/boxes.ts";
import { type Benchmark, evaluateBoxes, type Metrics } from "../../shared/metrics/evaluate.ts";
import { UserError } from "../../shared/user-error.ts";
import { isPlainMot, readAnnotations } from "./read-annotations.ts";
import { readMotFile } from "./read-mot-file.ts";
import { findSeqinfo, readSeqinfo } from "./read-seqinfo.ts";

/**
 * Scores tracks of any format. A file of MOT is read as TrackEval reads it. A `seqinfo.ini` with the ground
 * truth sets the last frame of both.
 */
export async function evaluateFiles(
  gtPath: string,
  tracksPath: string,
  benchmark?: Benchmark,
  givenSeqinfo?: string,
): Promise<{ metrics: Metrics; notes: string[] }> {
  const seqinfoPath = givenSeqinfo ?? ((await isPlainMot(gtPath)) ? findSeqinfo(gtPath) : null);
  let video: Facts | undefined = seqinfoPath ? factsOfSeqinfo(readSeqinfo(seqinfoPath), "") : undefined;
  const notes: string[] = [];

  async function readMot(path: string, expect: "ground-truth" | "results") {
    const name = `the sequence in ${seqinfoPath ?? gtPath}`;
    return readMotFile(path, {
      expect,
      video: video?.frames ? { name, frames: video.frames } : undefined,
      scoring: true,
    });
  }

  async function readOther(path: string, expect: "ground-truth" | "results") {
    const { sequences, notes } = await readAnnotations(path, { video });
    if (sequences.length > 1)
      throw new UserError(
        `${path} has ${sequences.length} videos, and one is scored at a time. Choose it with --seqinfo.`,
      );
    // Its length is left out, as some formats know only the last frame that has a box.
    const { name, width, height, rows } = sequences[0]!;
    video ??= { name, width: width ?? undefined, height: height ?? undefined };
    return { rows: [...rows].filter(({ ignore }) => expect === "ground-truth" || !ignore), notes };
  }

  async function readRows(path: string, expect: "ground-truth" | "results"): Promise<Row[]> {
    const file = await ((await isPlainMot(path)) ? readMot : readOther)(path, expect);
    notes.push(...file.notes.map((note) => `${basename(path)}: ${note}`));
    return file.rows;
  }

  // Apart, so that one file's rows are freed before the next is read.
  async function readTruth() {
    const rows = await readRows(gtPath, "ground-truth");
    const rules = benchmark ? { benchmark, note: null } : inferBenchmark(rows, video?.name ?? "");
    notes.push(...[rules.note, unscoredClassesNote(rows, rules.benchmark)].filter((note) => note !== null));
    return { boxes: packBoxes(rows, gtPath), benchmark: rules.benchmark };
  }

  const truth = await readTruth();
  const tracks = packBoxes(await readRows(tracksPath, "results"), tracksPath);
  return { metrics: evaluateBoxes(truth.boxes, tracks, truth.benchmark), notes };
}
