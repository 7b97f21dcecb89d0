import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist } from "../build/repository.js";
import { testData } from "../build/testing/paths.ts";
import { readMotFile } from "../engine/annotation-files/read-mot-file.ts";
import { readSeqinfo } from "../engine/annotation-files/read-seqinfo.ts";
import { formatMotRow } from "../shared/formats/mot/mot-writer.ts";
import { formatSeqinfo } from "../shared/formats/mot/seqinfo.ts";
import { grouped } from "../shared/formats/text/wording.ts";
import { median } from "../shared/linking/statistics.ts";
import type { Benchmark, Metrics } from "../shared/metrics/evaluate.ts";
import { trackEval } from "./peers/trackeval.ts";

const CASES: { name: string; benchmark: Benchmark; copies: number; runs: number }[] = [
  { name: "TUD-Stadtmitte-sample", benchmark: "MOT15", copies: 1, runs: 5 },
  { name: "MOT17-02-ByteTrack", benchmark: "MOT17", copies: 1, runs: 5 },
  { name: "MOT17-02-ByteTrack", benchmark: "MOT17", copies: 30, runs: 1 },
];

/** Times the whole `eval` command against TrackEval, turn about, and checks that they agree. */
export default async function benchEval(): Promise<void> {
  console.log("| Sequence | Rows | Trackbench | TrackEval | Speed-up | Largest difference |");
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const { name, benchmark, copies, runs } of CASES) {
    const folder = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
    try {
      const rows = await repeatSequence(testData("data/metrics", name), folder, copies);
      const [gt, seqinfo, tracks] = [
        join(folder, "gt.txt"),
        join(folder, "seqinfo.ini"),
        join(folder, "tracker.txt"),
      ];
      const rounds = Array.from({ length: runs }, () => ({
        ours: timed(() => runEval(gt, tracks, benchmark)),
        theirs: timed(() => trackEval(gt, seqinfo, tracks, benchmark)),
      }));
      const ours = median(rounds.map((round) => round.ours.seconds));
      const theirs = median(rounds.map((round) => round.theirs.seconds));
      const difference = largestDifference(rounds[0]!.ours.metrics, rounds[0]!.theirs.metrics);
      if (!(difference < 1e-6))
        throw new Error(`${name}: a metric differs from TrackEval's by ${difference}.`);
      const title = copies > 1 ? `${name}, ${copies} times over` : name;
      const times = `${ours.toFixed(2)} s | ${theirs.toFixed(2)} s | ${(theirs / ours).toFixed(1)}×`;
      console.log(`| ${title} | ${grouped(rows)} | ${times} | ${difference.toExponential(0)} |`);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

/** Plays a sequence several times in a row, with new IDs each time. Returns the rows of both files together. */
async function repeatSequence(source: string, folder: string, copies: number): Promise<number> {
  const {
    seqLength = 0,
    frameRate = 0,
    imWidth = 0,
    imHeight = 0,
  } = readSeqinfo(join(source, "seqinfo.ini"));
  const video = {
    name: "bench",
    fps: frameRate,
    frames: seqLength * copies,
    width: imWidth,
    height: imHeight,
  };
  writeFileSync(join(folder, "seqinfo.ini"), formatSeqinfo(video));
  let total = 0;
  for (const [file, format] of [
    ["gt.txt", "mot"],
    ["tracker.txt", "mot-results"],
  ] as const) {
    const { rows } = await readMotFile(join(source, file));
    const ids = rows.reduce((most, { id }) => Math.max(most, id!), 0) + 1;
    for (let copy = 0; copy < copies; copy++) {
      const moved = rows.map((row) => ({
        ...row,
        frame: row.frame + copy * seqLength,
        id: row.id! + copy * ids,
      }));
      appendFileSync(join(folder, file), moved.map((row) => formatMotRow(row, format)).join(""));
    }
    total += rows.length * copies;
  }
  return total;
}

function runEval(gt: string, tracks: string, benchmark: Benchmark): Metrics {
  const command = ["eval", "--gt", gt, "--tracks", tracks, "--benchmark", benchmark, "--json"];
  const output = execFileSync(process.execPath, [join(dist, "cli/main.js"), ...command], {
    encoding: "utf8",
  });
  return JSON.parse(output) as Metrics;
}

function timed(score: () => Metrics) {
  const start = performance.now();
  const metrics = score();
  return { metrics, seconds: (performance.now() - start) / 1000 };
}

const largestDifference = (ours: Metrics, theirs: Metrics) =>
  Math.max(...Object.entries(theirs).map(([key, value]) => Math.abs(ours[key as keyof Metrics] - value)));
