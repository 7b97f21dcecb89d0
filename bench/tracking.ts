import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testData } from "../build/testing/paths.ts";
import { readSeqinfo } from "../engine/annotation-files/read-seqinfo.ts";
import { modelStore } from "../engine/model-store.ts";
import { writeSample } from "../engine/sample/write-sample.ts";
import { buildDetrModel } from "../models/detr/build-detr-model.ts";
import { detrInputs } from "../models/detr/detr-network.ts";
import { ASSOCIATION, PEDESTRIANS, videoOf } from "../shared/linking/testing/sequences.ts";
import { runnerIn, type Run, type Runner } from "./tracking/runs.ts";
import { printComparison, printRuns } from "./tracking/tables.ts";

/** DETR on every frame of all the clips takes a quarter of an hour, so by default it is timed on this many. */
const PEER_FRAMES = 20;
const FULL = Boolean(process.env.BENCH_FULL);

const FILLED_BOT_SORT = ["--tracker", "BoTSORTTracker", "--fill"];
const FILLED_C_BIOU = ["--tracker", "CBIoUTracker", "--fill"];

const NANO = testData("models/yolox_nano.onnx");
const clip = (name: string) => testData("data/mot", name);
const CLIPS = (process.env.BENCH_CLIPS?.split(",") ?? PEDESTRIANS).map(clip);
const seqinfoOf = (folder: string) => join(folder, "seqinfo.ini");
const onCpu = (folder: string, model: string) => [videoOf(folder), "--model", model, "--device", "cpu"];

const PARTS: Record<string, (runner: Runner) => unknown> = { detections, detr, nano, presets, others };

/** Whole commands against the peers', turn about, with TrackEval's scores. `BENCH_PARTS=detr,nano` picks tables. */
export default async function benchTracking(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  try {
    for (const name of process.env.BENCH_PARTS?.split(",") ?? Object.keys(PARTS)) {
      if (!PARTS[name])
        throw new Error(`There is no part "${name}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
      await PARTS[name](runnerIn(scratch));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function detections({ ours, peer }: Runner): void {
  console.log("\n## Detections alone: timed against ByteTrack; the best peer is BoT-SORT, filled\n");
  printComparison(
    ASSOCIATION.map((name) => {
      const folder = testData("data/association", name);
      const file = ["--detections", join(folder, "det.txt")];
      return [
        ours(folder, ...file, "--seqinfo", seqinfoOf(folder)),
        peer(folder, file),
        peer(folder, [...file, ...FILLED_BOT_SORT]),
      ];
    }),
  );
}

async function detr({ ours, peer, newFile }: Runner): Promise<void> {
  console.log(
    "\n## DETR: timed against every frame in floats with ByteTrack; the best peer is BoT-SORT, filled\n",
  );
  const { model } = await (await modelStore()).resolve("detr", {});
  if (model.network !== "detr") throw new Error("The model named detr is another network.");
  const network = newFile();
  writeFileSync(network, await buildDetrModel(model, "float32"));
  const stored = (folder: string) => ["--detections", join(folder, "det-detr.txt"), "--detr-scores"];

  function onEveryFrame(folder: string): Run {
    const { imWidth: width = 0, imHeight: height = 0, seqLength = 0 } = readSeqinfo(seqinfoOf(folder));
    const positions = newFile();
    writeFileSync(positions, detrInputs({ width, height, data: new Uint8Array() }).positions.data);
    const source = ["--video", videoOf(folder), "--model", network, "--positions", positions];
    if (FULL) return peer(folder, source);
    const { seconds, secondsPerFrame } = peer(folder, source, PEER_FRAMES);
    return {
      ...peer(folder, stored(folder)),
      seconds: seconds + (seqLength - PEER_FRAMES) * secondsPerFrame,
    };
  }

  // The first run on a computer builds the 8-bit network.
  ours(CLIPS[0]!, ...onCpu(CLIPS[0]!, "detr"), "--frames", "1-1");
  printComparison(
    CLIPS.map((folder) => [
      ours(folder, ...onCpu(folder, "detr")),
      onEveryFrame(folder),
      peer(folder, [...stored(folder), ...FILLED_BOT_SORT]),
    ]),
  );
  if (!FULL)
    console.log(
      `\nThe peer's time is that of its first ${PEER_FRAMES} frames, plus the rest at their median pace. Its scores ` +
        "come from the stored detections of DETR on every frame. BENCH_FULL=1 runs it on every frame.",
    );
}

function nano({ ours, peer }: Runner): void {
  console.log(
    "\n## YOLOX-Nano, fast: timed against every frame with BoT-SORT; the best peer is C-BIoU, filled\n",
  );
  printComparison(
    CLIPS.map((folder) => [
      ours(folder, ...onCpu(folder, NANO), "--preset", "fast"),
      peer(folder, ["--video", videoOf(folder), "--model", NANO, "--tracker", "BoTSORTTracker"]),
      peer(folder, ["--detections", join(folder, "det-yolox-nano.txt"), ...FILLED_C_BIOU]),
    ]),
  );
}

/** DETR's other presets take half an hour, so they too wait for BENCH_FULL. */
function presets({ ours }: Runner): void {
  console.log("\n## The other presets\n");
  const choices = [
    { title: "YOLOX-Nano", model: NANO, presets: ["balanced", "best"] },
    { title: "DETR", model: "detr", presets: FULL ? ["fast", "best"] : [] },
  ];
  printRuns(
    choices.flatMap(({ title, model, presets }) =>
      presets.flatMap((preset) =>
        CLIPS.map((folder): [Run, string] => [
          ours(folder, ...onCpu(folder, model), "--preset", preset),
          `${title}, ${preset}`,
        ]),
      ),
    ),
  );
}

async function others({ ours, newFile }: Runner): Promise<void> {
  console.log("\n## Cars, animals and the motion detector\n");
  const [cars, fish, people] = [clip("KITTI-0001"), clip("zebrafish-larvae-01"), clip("PETS09-S2L1")];
  const sample = join(newFile(), "sample");
  const { video } = await writeSample(sample);
  printRuns([
    [ours(cars, ...onCpu(cars, "detr"), "--classes", "car,truck"), "DETR"],
    [ours(cars, ...onCpu(cars, NANO), "--classes", "car,truck"), "YOLOX-Nano"],
    [ours(fish, "--detections", join(fish, "gt.txt"), "--seqinfo", seqinfoOf(fish)), "True boxes"],
    [ours(fish, ...onCpu(fish, "motion")), "Motion"],
    [ours(people, ...onCpu(people, "motion")), "Motion"],
    [ours(sample, video, "--model", "motion"), "Motion"],
  ]);
}
