import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { python } from "../build/python.js";
import { dist, inRepository } from "../build/repository.js";
import { testData } from "../build/testing/paths.ts";
import { readSeqinfo } from "../engine/annotation-files/read-seqinfo.ts";
import { modelStore } from "../engine/model-store.ts";
import { writeSample } from "../engine/sample/write-sample.ts";
import { buildDetrModel } from "../models/detr/build-detr-model.ts";
import { detrInputs } from "../models/detr/detr-network.ts";
import { mean } from "../shared/linking/statistics.ts";
import { benchmarkOf, ASSOCIATION, PEDESTRIANS, videoOf } from "../shared/linking/testing/sequences.ts";
import { trackEvalAll } from "./peers/trackeval.ts";

/** DETR on every frame of all the clips takes a quarter of an hour, so by default it is timed on this many. */
const PEER_FRAMES = 20;
const FULL = Boolean(process.env.BENCH_FULL);

interface Run {
  /** The sequence's folder. */
  folder: string;
  tracks: string;
  seconds: number;
}

let scratch: string;
let files = 0;
const newFile = () => join(scratch, String(++files));

/** Whole commands against ByteTrack, turn about, with TrackEval's scores. */
export default async function benchTracking(): Promise<void> {
  scratch = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  try {
    benchAssociation();
    await benchDetr();
    await benchMotion();
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function benchAssociation(): void {
  console.log("## Detections alone, against ByteTrack\n");
  printComparison(
    ASSOCIATION.map((name) => {
      const folder = testData("data/association", name);
      const detections = ["--detections", join(folder, "det.txt")];
      return [
        ours(folder, ...detections, "--seqinfo", join(folder, "seqinfo.ini")),
        byteTrack(folder, detections),
      ];
    }),
  );
}

async function benchDetr(): Promise<void> {
  console.log("\n## DETR, against the same network in float on every frame with ByteTrack\n");
  const { model } = await (await modelStore()).resolve("detr", {});
  if (model.network !== "detr") throw new Error("The model named detr is another network.");
  const network = newFile();
  writeFileSync(network, await buildDetrModel(model, "float32"));
  const folders = PEDESTRIANS.map((name) => testData("data/mot", name));
  // The first run on a computer builds the 8-bit network.
  ours(folders[0]!, videoOf(folders[0]!), "--model", "detr", "--frames", "1-2");
  printComparison(
    folders.map((folder) => [
      ours(folder, videoOf(folder), "--model", "detr", "--device", "cpu"),
      detrPeer(folder, network),
    ]),
  );
  if (!FULL)
    console.log(
      `\nThe peer's time is that of its first ${PEER_FRAMES} frames, plus the rest at their median pace. Its scores ` +
        "come from the stored detections of DETR on every frame. BENCH_FULL=1 runs it on every frame.",
    );
}

function detrPeer(folder: string, network: string): Run {
  const {
    imWidth: width = 0,
    imHeight: height = 0,
    seqLength = 0,
  } = readSeqinfo(join(folder, "seqinfo.ini"));
  const positions = newFile();
  writeFileSync(positions, detrInputs({ width, height, data: new Uint8Array() }).positions.data);
  const source = ["--video", videoOf(folder), "--model", network, "--positions", positions];
  if (FULL) return byteTrack(folder, source);
  const { seconds, secondsPerFrame } = byteTrack(folder, source, PEER_FRAMES);
  const stored = byteTrack(folder, ["--detections", join(folder, "det-detr.txt"), "--detr-scores"]);
  return { ...stored, seconds: seconds + (seqLength - PEER_FRAMES) * secondsPerFrame };
}

async function benchMotion(): Promise<void> {
  console.log("\n## Motion\n\n| Sequence | HOTA | IDF1 | Switches | Time |\n|---|--:|--:|--:|--:|");
  const sample = join(scratch, "sample");
  const { video } = await writeSample(sample);
  const folders = ["PETS09-S2L1", "zebrafish-larvae-01"].map((name) => testData("data/mot", name));
  const runs = folders.map((folder) => ours(folder, videoOf(folder), "--model", "motion"));
  for (const { folder, HOTA, IDF1, IDSW, seconds } of scored([
    ...runs,
    ours(sample, video, "--model", "motion"),
  ]))
    printRow(basename(folder), percent(HOTA), percent(IDF1), IDSW, `${seconds.toFixed(1)} s`);
}

function timed(command: string, parameters: string[]) {
  const start = performance.now();
  const output = execFileSync(command, parameters, { encoding: "utf8", stdio: "pipe" });
  return { output, seconds: (performance.now() - start) / 1000 };
}

function ours(folder: string, ...parameters: string[]): Run {
  const tracks = `${newFile()}.txt`;
  const { seconds } = timed(process.execPath, [
    join(dist, "cli/main.js"),
    "track",
    ...parameters,
    "--out",
    tracks,
  ]);
  return { folder, tracks, seconds };
}

function byteTrack(folder: string, source: string[], frames?: number): Run & { secondsPerFrame: number } {
  const { frameRate, seqLength } = readSeqinfo(join(folder, "seqinfo.ini"));
  const tracks = newFile();
  const settings = ["--fps", frameRate, "--frames", frames ?? seqLength, "--threads", availableParallelism()];
  const script = inRepository("bench/peers/run_bytetrack.py");
  const { output, seconds } = timed(python(), [script, ...source, ...settings.map(String), "--out", tracks]);
  return { folder, tracks, seconds, ...(JSON.parse(output) as { secondsPerFrame: number }) };
}

function scored(runs: Run[]) {
  const cases = runs.map(({ folder, tracks }) => ({
    gt: join(folder, "gt.txt"),
    seqinfo: join(folder, "seqinfo.ini"),
    tracks,
    benchmark: benchmarkOf(folder),
  }));
  return trackEvalAll(cases).map((metrics, index) => ({ ...runs[index]!, ...metrics }));
}

function printComparison(pairs: [ours: Run, peer: Run][]): void {
  console.log("| Sequence | HOTA | Peer's | Switches | Peer's | Time | Peer's | Speed-up |");
  console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
  const [own, peers] = [scored(pairs.map(([run]) => run)), scored(pairs.map(([, run]) => run))];
  function print(title: string, ...sides: (typeof own)[]): void {
    const total = (key: "IDSW" | "seconds") =>
      sides.map((runs) => runs.reduce((sum, run) => sum + run[key], 0));
    const hota = sides.map((runs) => percent(mean(runs.map(({ HOTA }) => HOTA))));
    const times = total("seconds");
    const speedUp = `${(times[1]! / times[0]!).toFixed(1)}×`;
    printRow(title, ...hota, ...total("IDSW"), ...times.map((seconds) => `${seconds.toFixed(1)} s`), speedUp);
  }
  own.forEach((run, index) => print(basename(run.folder), [run], [peers[index]!]));
  print("Mean HOTA, and totals", own, peers);
}

const percent = (ratio: number) => (100 * ratio).toFixed(1);
const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);
