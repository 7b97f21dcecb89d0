import { basename } from "node:path";
import { inferBenchmark, unscoredClassesNote } from "../../shared/metrics/benchmark.ts";
import { packBoxes } from "../../shared/metrics/boxes.ts";
import { type Benchmark, evaluateBoxes, type Metrics } from "../../shared/metrics/evaluate.ts";
import { readMotFile } from "./read-mot-file.ts";
import { findSeqinfo, readSeqinfo } from "./read-seqinfo.ts";

/** Scores a tracker's MOT file. A `seqinfo.ini` with the ground truth sets the last frame of both. */
export async function evaluateFiles(
  gtPath: string,
  tracksPath: string,
  benchmark?: Benchmark,
): Promise<{ metrics: Metrics; notes: string[] }> {
  const seqinfoPath = findSeqinfo(gtPath);
  const { name = "", seqLength } = seqinfoPath ? readSeqinfo(seqinfoPath) : {};
  const video = seqLength ? { name: `the sequence in ${seqinfoPath}`, frames: seqLength } : undefined;
  const notes: string[] = [];

  async function readRows(path: string, expect: "ground-truth" | "results") {
    const file = await readMotFile(path, { expect, video, scoring: true });
    notes.push(...file.notes.map((note) => `${basename(path)}: ${note}`));
    return file.rows;
  }

  // Apart, so that one file's rows are freed before the next is read.
  async function readTruth() {
    const rows = await readRows(gtPath, "ground-truth");
    const rules = benchmark ? { benchmark, note: null } : inferBenchmark(rows, name);
    notes.push(...[rules.note, unscoredClassesNote(rows, rules.benchmark)].filter((note) => note !== null));
    return { boxes: packBoxes(rows, gtPath), benchmark: rules.benchmark };
  }

  const truth = await readTruth();
  const tracks = packBoxes(await readRows(tracksPath, "results"), tracksPath);
  return { metrics: evaluateBoxes(truth.boxes, tracks, truth.benchmark), notes };
}
