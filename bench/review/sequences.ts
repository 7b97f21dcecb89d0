import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { python } from "../../build/python.js";
import { inRepository } from "../../build/repository.js";
import { testData } from "../../build/testing/paths.ts";
import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { readSeqinfo } from "../../engine/annotation-files/read-seqinfo.ts";
import type { Row } from "../../shared/formats/row.ts";
import { ASSOCIATION, benchmarkOf, PEDESTRIANS, videoOf } from "../../shared/linking/testing/sequences.ts";
import type { Benchmark } from "../../shared/metrics/evaluate.ts";

export interface Sequence {
  name: string;
  folder: string;
  /** Null where there are no pictures, and likewise for detections. */
  video: string | null;
  detections: string | null;
  info: { width: number; height: number; fps: number; frames: number };
  truth: Row[];
  benchmark: Benchmark;
}

export const PEERS = ["BoTSORTTracker", "ByteTrackTracker", "OCSORTTracker"] as const;

export async function readSequence(folder: string, video = videoOf(folder)): Promise<Sequence> {
  const {
    imWidth = 0,
    imHeight = 0,
    frameRate = 0,
    seqLength = 0,
  } = readSeqinfo(join(folder, "seqinfo.ini"));
  return {
    name: basename(folder),
    folder,
    video: existsSync(video) ? video : null,
    detections: ["det.txt", "det-detr.txt"].map((name) => join(folder, name)).find(existsSync) ?? null,
    info: { width: imWidth, height: imHeight, fps: frameRate, frames: seqLength },
    truth: (await readMotFile(join(folder, "gt.txt"))).rows,
    benchmark: benchmarkOf(folder),
  };
}

/** The sequences that have both detections and ground truth. */
export const readSequences = (): Promise<Sequence[]> =>
  Promise.all([
    ...ASSOCIATION.map((name) => readSequence(testData("data/association", name))),
    ...PEDESTRIANS.map((name) => readSequence(testData("data/mot", name))),
  ]);

/** The file of a peer's tracks, made the first time that it is needed. */
export function peerTracks({ name, detections, info }: Sequence, peer: (typeof PEERS)[number]): string {
  const out = inRepository(`.cache/bench/peers/${name}-${peer}.txt`);
  if (existsSync(out)) return out;
  mkdirSync(dirname(out), { recursive: true });
  const source = ["--detections", detections!, ...(detections!.includes("detr") ? ["--detr-scores"] : [])];
  const settings = ["--tracker", peer, "--fps", info.fps, "--frames", info.frames].map(String);
  execFileSync(python(), [
    inRepository("bench/peers/run_bytetrack.py"),
    ...source,
    ...settings,
    "--out",
    out,
  ]);
  return out;
}
